/** Parse-tree nodes for the syntax of dialects that Calcite's nodes cannot say. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.syntax;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

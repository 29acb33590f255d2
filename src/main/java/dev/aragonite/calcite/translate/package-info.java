/** Changes the shape of a parse tree into an unresolved plan. Nothing is looked up here. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.translate;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

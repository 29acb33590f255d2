/** Parse-tree nodes for the syntax of dialects that Calcite's nodes cannot say. */
@NullMarked
package dev.aragonite.calcite.syntax;

import org.jspecify.annotations.NullMarked;

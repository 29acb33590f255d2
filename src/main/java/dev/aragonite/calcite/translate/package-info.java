/** Changes the shape of a parse tree into an unresolved plan. Nothing is looked up here. */
@NullMarked
package dev.aragonite.calcite.translate;

import org.jspecify.annotations.NullMarked;

/** Logical rewrites: shared inputs, filter pushdown, join order and column trimming. */
@NullMarked
package dev.aragonite.calcite.optimize.rewrite;

import org.jspecify.annotations.NullMarked;

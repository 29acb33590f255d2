/** Logical rewrites: shared inputs, filter pushdown, join order and column trimming. */
@NullMarked
package dev.aragonite.engine.plan;

import org.jspecify.annotations.NullMarked;

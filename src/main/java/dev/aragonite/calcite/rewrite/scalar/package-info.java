/** Rewrites of row expressions. */
@NullMarked
package dev.aragonite.calcite.rewrite.scalar;

import org.jspecify.annotations.NullMarked;

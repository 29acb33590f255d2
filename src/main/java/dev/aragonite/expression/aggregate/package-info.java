/** Aggregate calls, grouping sets and measures. */
@NullMarked
package dev.aragonite.expression.aggregate;

import org.jspecify.annotations.NullMarked;

/** Rules for grouping, aggregate calls and pivots. */
@NullMarked
package dev.aragonite.analysis.rules.aggregate;

import org.jspecify.annotations.NullMarked;

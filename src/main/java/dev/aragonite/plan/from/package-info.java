/** Operators for the special items and clauses of FROM. */
@NullMarked
package dev.aragonite.plan.from;

import org.jspecify.annotations.NullMarked;

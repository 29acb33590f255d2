/** Rules for subqueries and their outer references. */
@NullMarked
package dev.aragonite.analysis.rules.subquery;

import org.jspecify.annotations.NullMarked;

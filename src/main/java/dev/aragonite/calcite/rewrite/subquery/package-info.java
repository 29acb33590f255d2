/** Turns subqueries and lateral joins into ordinary joins. */
@NullMarked
package dev.aragonite.calcite.rewrite.subquery;

import org.jspecify.annotations.NullMarked;

/** Turns subqueries and lateral joins into ordinary joins. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.rewrite.subquery;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

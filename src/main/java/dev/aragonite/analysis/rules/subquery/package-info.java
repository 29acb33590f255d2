/** Rules for subqueries and their outer references. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.subquery;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

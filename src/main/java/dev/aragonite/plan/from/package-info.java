/** Operators for the special items and clauses of FROM. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.plan.from;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

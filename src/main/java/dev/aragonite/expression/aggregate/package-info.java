/** Aggregate calls, grouping sets and measures. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.expression.aggregate;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Rules for grouping, aggregate calls and pivots. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.aggregate;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

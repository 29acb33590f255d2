/** Logical rewrites: shared inputs, filter pushdown, join order and column trimming. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.plan;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

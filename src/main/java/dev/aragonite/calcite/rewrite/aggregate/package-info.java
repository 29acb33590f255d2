/** Rewrites aggregates into forms that Calcite's back ends compute rightly. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.rewrite.aggregate;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

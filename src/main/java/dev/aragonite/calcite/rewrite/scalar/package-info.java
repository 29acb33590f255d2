/** Rewrites of row expressions. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.rewrite.scalar;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

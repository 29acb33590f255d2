/** Rewrites of standard RelNodes into standard RelNodes, for any engine. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.rewrite;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Aragonite's entry points for engines built on Calcite. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

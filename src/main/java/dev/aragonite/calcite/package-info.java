/** The converter and the Planner: Aragonite in the place of Calcite's validator and converter. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

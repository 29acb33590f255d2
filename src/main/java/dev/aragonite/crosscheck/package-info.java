/** Runs a statement through Aragonite and through stock Calcite, and says how they differ. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.crosscheck;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

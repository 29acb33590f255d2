/**
 * All that differs between the supported versions of Calcite, and all reflection into it. One
 * source and one jar serve every version, so nothing outside this package may name what the oldest
 * lacks.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.compat;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

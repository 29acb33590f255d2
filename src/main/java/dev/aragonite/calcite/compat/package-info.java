/**
 * All that differs between the supported versions of Calcite, and all reflection into it. One
 * source and one jar serve every version, so nothing outside this package may name what the oldest
 * lacks.
 */
@NullMarked
package dev.aragonite.calcite.compat;

import org.jspecify.annotations.NullMarked;

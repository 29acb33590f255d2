/** Aragonite's entry points for engines built on Calcite. */
@NullMarked
package dev.aragonite;

import org.jspecify.annotations.NullMarked;

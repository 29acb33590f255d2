/** Runs a statement through Aragonite and through stock Calcite, and says how they differ. */
@NullMarked
package dev.aragonite.crosscheck;

import org.jspecify.annotations.NullMarked;

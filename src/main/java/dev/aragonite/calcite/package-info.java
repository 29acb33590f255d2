/** The converter and the Planner: Aragonite in the place of Calcite's validator and converter. */
@NullMarked
package dev.aragonite.calcite;

import org.jspecify.annotations.NullMarked;

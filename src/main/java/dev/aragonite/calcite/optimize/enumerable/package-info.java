/** Chooses Calcite's Enumerable operators, in forms that they compute rightly. */
@NullMarked
package dev.aragonite.calcite.optimize.enumerable;

import org.jspecify.annotations.NullMarked;

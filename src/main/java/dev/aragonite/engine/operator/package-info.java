/** Chooses Calcite's Enumerable operators, in forms that they compute rightly. */
@NullMarked
package dev.aragonite.engine.operator;

import org.jspecify.annotations.NullMarked;

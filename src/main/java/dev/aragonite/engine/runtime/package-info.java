/**
 * The scalar functions that the driver computes itself, because Calcite's code for them is wrong.
 * {@code Implementations} is the table of them; the other public classes are for generated code.
 */
@NullMarked
package dev.aragonite.engine.runtime;

import org.jspecify.annotations.NullMarked;

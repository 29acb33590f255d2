/** Finds the views of a Calcite schema without letting stock Calcite validate them. */
@NullMarked
package dev.aragonite.calcite.view;

import org.jspecify.annotations.NullMarked;

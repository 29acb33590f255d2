/** Plans and runs the converter's RelNodes: the staged program and its entry point. */
@NullMarked
package dev.aragonite.calcite.optimize;

import org.jspecify.annotations.NullMarked;

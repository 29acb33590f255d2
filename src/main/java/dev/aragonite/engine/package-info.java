/** Plans and runs the converter's RelNodes: the staged program and its entry point. */
@NullMarked
package dev.aragonite.engine;

import org.jspecify.annotations.NullMarked;

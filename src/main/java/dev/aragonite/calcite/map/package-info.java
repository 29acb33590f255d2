/** Turns a resolved plan into RelNodes. Nothing is decided here. */
@NullMarked
package dev.aragonite.calcite.map;

import org.jspecify.annotations.NullMarked;

/** Window calls: their split into operators, and the shapes that Calcite's operator gets wrong. */
@NullMarked
package dev.aragonite.engine.operator.window;

import org.jspecify.annotations.NullMarked;

/** Calls over windows, their frames, and references into a row pattern. */
@NullMarked
package dev.aragonite.expression.window;

import org.jspecify.annotations.NullMarked;

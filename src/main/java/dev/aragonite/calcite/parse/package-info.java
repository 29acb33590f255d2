/** Turns SQL text into Calcite's parse tree, within limits and with errors as diagnostics. */
@NullMarked
package dev.aragonite.calcite.parse;

import org.jspecify.annotations.NullMarked;

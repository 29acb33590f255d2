/** Errors and warnings: their stable names, their spans and their text. */
@NullMarked
package dev.aragonite.diagnostic;

import org.jspecify.annotations.NullMarked;

/** The rules of the last batch, which leave the mapper nothing to decide. */
@NullMarked
package dev.aragonite.analysis.rules.lower;

import org.jspecify.annotations.NullMarked;

/** Writes a mapped statement as SQL again. */
@NullMarked
package dev.aragonite.calcite.unparse;

import org.jspecify.annotations.NullMarked;

/** Functions that Calcite lacks, as static methods for its generated code to call. */
@NullMarked
package dev.aragonite.calcite.runtime;

import org.jspecify.annotations.NullMarked;

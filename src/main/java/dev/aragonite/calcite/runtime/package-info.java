/** What the generated code of Spark's functions calls while a query runs. */
@NullMarked
package dev.aragonite.calcite.runtime;

import org.jspecify.annotations.NullMarked;

/** Spark's conversions, and the methods that its {@code functions.txt} names. */
@NullMarked
package dev.aragonite.dialect.spark.function;

import org.jspecify.annotations.NullMarked;

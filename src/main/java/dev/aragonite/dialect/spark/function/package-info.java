/** Spark's conversions, and the methods that its {@code functions.txt} names. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.dialect.spark.function;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Spark's profile: its features, rules and functions. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.dialect.spark;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

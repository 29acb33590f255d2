/** A typed builder of queries, in the manner of Spark's Dataset. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.dsl;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

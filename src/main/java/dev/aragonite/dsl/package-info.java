/** A typed builder of queries, in the manner of Spark's Dataset. */
@NullMarked
package dev.aragonite.dsl;

import org.jspecify.annotations.NullMarked;

/** Spark's profile: its features, rules and functions. */
@NullMarked
package dev.aragonite.dialect.spark;

import org.jspecify.annotations.NullMarked;

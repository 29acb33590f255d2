/** Calls that the analyzer types itself: lambdas, generators, structs and collections. */
@NullMarked
package dev.aragonite.expression.builtin;

import org.jspecify.annotations.NullMarked;

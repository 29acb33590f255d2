/** Calls that the analyzer types itself: lambdas, generators, structs and collections. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.expression.builtin;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

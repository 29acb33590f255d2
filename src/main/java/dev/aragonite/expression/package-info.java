/** Expressions, unresolved and resolved. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.expression;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

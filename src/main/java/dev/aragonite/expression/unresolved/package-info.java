/** Expressions as they are written, which a rule replaces. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.expression.unresolved;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

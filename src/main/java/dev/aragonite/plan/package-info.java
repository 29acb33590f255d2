/** Logical plans: the operators, the scopes of their names, and subquery expressions. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.plan;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

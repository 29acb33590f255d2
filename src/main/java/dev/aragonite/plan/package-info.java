/** Logical plans: the operators, the scopes of their names, and subquery expressions. */
@NullMarked
package dev.aragonite.plan;

import org.jspecify.annotations.NullMarked;

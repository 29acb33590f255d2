/** Expressions as they are written, which a rule replaces. */
@NullMarked
package dev.aragonite.expression.unresolved;

import org.jspecify.annotations.NullMarked;

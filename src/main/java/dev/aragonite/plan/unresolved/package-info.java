/** Operators as they are written, which a rule replaces. */
@NullMarked
package dev.aragonite.plan.unresolved;

import org.jspecify.annotations.NullMarked;

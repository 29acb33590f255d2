/** Expressions, unresolved and resolved. */
@NullMarked
package dev.aragonite.expression;

import org.jspecify.annotations.NullMarked;

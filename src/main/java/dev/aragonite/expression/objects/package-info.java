/** Java objects as values: their SQL types, and the expressions that read a row as one. */
@NullMarked
package dev.aragonite.expression.objects;

import org.jspecify.annotations.NullMarked;

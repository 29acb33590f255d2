/** A profile's functions and operators as a table of signatures; see {@code FunctionTable}. */
@NullMarked
package dev.aragonite.dialect.function;

import org.jspecify.annotations.NullMarked;

/** A profile's functions and operators as a table of signatures; see {@code FunctionTable}. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.dialect.function;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

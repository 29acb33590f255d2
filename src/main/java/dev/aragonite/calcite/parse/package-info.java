/** Turns SQL text into Calcite's parse tree, within limits and with errors as diagnostics. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.parse;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

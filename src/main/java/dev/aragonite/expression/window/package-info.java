/** Calls over windows, their frames, and references into a row pattern. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.expression.window;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

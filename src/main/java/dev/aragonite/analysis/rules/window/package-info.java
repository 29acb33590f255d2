/** Rules for window calls and time windows. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.window;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Rules that fit values to the table that is written. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.write;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

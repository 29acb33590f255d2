/** Rules that look up and type calls. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.call;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

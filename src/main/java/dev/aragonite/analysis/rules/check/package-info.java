/** Rules and checks that only report errors. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.check;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

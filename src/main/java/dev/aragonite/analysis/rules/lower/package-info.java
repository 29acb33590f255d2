/** The rules of the last batch, which leave the mapper nothing to decide. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.lower;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** The rules put together in their batches. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.standard;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** The analyzer: its batches, its context and its final check. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

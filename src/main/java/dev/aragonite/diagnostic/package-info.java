/** Errors and warnings: their stable names, their spans and their text. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.diagnostic;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

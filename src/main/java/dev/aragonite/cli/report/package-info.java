/** Errors and warnings on their way out: silenced, matched with a baseline, and written. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.cli.report;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

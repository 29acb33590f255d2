/** Rows, diagnostics and progress, for people and for programs. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.cli.output;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

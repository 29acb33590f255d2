/** The command line: one small class for each command. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.cli;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

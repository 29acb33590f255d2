/** SQL text from arguments, files and standard input, cut into statements. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.cli.input;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

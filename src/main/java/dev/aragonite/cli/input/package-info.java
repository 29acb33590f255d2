/** SQL text from arguments, files and standard input, cut into statements. */
@NullMarked
package dev.aragonite.cli.input;

import org.jspecify.annotations.NullMarked;

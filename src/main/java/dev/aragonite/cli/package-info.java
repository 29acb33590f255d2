/** The command line: one small class for each command. */
@NullMarked
package dev.aragonite.cli;

import org.jspecify.annotations.NullMarked;

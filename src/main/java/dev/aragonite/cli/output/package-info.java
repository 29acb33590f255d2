/** Rows, diagnostics and progress, for people and for programs. */
@NullMarked
package dev.aragonite.cli.output;

import org.jspecify.annotations.NullMarked;

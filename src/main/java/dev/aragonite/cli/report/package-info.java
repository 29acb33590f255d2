/** Errors and warnings on their way out: silenced, matched with a baseline, and written. */
@NullMarked
package dev.aragonite.cli.report;

import org.jspecify.annotations.NullMarked;

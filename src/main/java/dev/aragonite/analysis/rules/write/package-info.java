/** Rules that fit values to the table that is written. */
@NullMarked
package dev.aragonite.analysis.rules.write;

import org.jspecify.annotations.NullMarked;

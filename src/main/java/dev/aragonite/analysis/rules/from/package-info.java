/** Rules that give the items of FROM, joins and set operations their columns. */
@NullMarked
package dev.aragonite.analysis.rules.from;

import org.jspecify.annotations.NullMarked;

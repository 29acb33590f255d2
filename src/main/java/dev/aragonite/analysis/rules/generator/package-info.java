/** Rules for functions that give several rows. */
@NullMarked
package dev.aragonite.analysis.rules.generator;

import org.jspecify.annotations.NullMarked;

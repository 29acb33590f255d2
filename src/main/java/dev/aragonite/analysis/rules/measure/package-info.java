/** Rules for measures. */
@NullMarked
package dev.aragonite.analysis.rules.measure;

import org.jspecify.annotations.NullMarked;

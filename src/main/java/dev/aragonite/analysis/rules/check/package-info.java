/** Rules and checks that only report errors. */
@NullMarked
package dev.aragonite.analysis.rules.check;

import org.jspecify.annotations.NullMarked;

/** Rules for window calls and time windows. */
@NullMarked
package dev.aragonite.analysis.rules.window;

import org.jspecify.annotations.NullMarked;

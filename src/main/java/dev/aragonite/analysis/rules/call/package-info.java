/** Rules that look up and type calls. */
@NullMarked
package dev.aragonite.analysis.rules.call;

import org.jspecify.annotations.NullMarked;

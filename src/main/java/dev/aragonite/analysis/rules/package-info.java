/** The analyzer's rules, one to a file, and the helpers that several of them share. */
@NullMarked
package dev.aragonite.analysis.rules;

import org.jspecify.annotations.NullMarked;

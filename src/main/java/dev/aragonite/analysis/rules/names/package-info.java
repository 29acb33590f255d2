/** Rules that bind names, stars, ordinals and aliases. */
@NullMarked
package dev.aragonite.analysis.rules.names;

import org.jspecify.annotations.NullMarked;

/** Rules that read rows as Java objects. */
@NullMarked
package dev.aragonite.analysis.rules.objects;

import org.jspecify.annotations.NullMarked;

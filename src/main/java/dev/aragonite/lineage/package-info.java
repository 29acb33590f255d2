/** Which table columns each result column comes from. */
@NullMarked
package dev.aragonite.lineage;

import org.jspecify.annotations.NullMarked;

/** Rewrites of standard RelNodes into standard RelNodes, for any engine. */
@NullMarked
package dev.aragonite.calcite.rewrite;

import org.jspecify.annotations.NullMarked;

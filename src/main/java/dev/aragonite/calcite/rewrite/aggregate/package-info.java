/** Rewrites aggregates into forms that Calcite's back ends compute rightly. */
@NullMarked
package dev.aragonite.calcite.rewrite.aggregate;

import org.jspecify.annotations.NullMarked;

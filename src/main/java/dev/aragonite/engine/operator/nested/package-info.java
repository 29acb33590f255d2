/** Plans that Calcite's operators run rightly, for those that compare, cast or unnest structs. */
@NullMarked
package dev.aragonite.engine.operator.nested;

import org.jspecify.annotations.NullMarked;

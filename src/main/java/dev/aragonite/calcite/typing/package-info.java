/** Types calls by asking the host's operators, and remembers their answers. */
@NullMarked
package dev.aragonite.calcite.typing;

import org.jspecify.annotations.NullMarked;

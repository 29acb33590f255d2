/** Types calls by asking the host's operators, and remembers their answers. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.typing;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Plans that Calcite's operators run rightly, for those that compare, cast or unnest structs. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.operator.nested;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

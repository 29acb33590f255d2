/**
 * The scalar functions that the driver and {@code Expression.eval} compute here, because Calcite's
 * code for them is wrong. {@code Implementations} is the table of them; the other public classes
 * are for generated code.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.values;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/**
 * Expressions and aggregate calls as trees of objects. Calcite writes the code of each call, which
 * is compiled once for each operator and operand types.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.formula;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

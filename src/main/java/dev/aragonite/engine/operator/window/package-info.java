/** Window calls: their split into operators, and the shapes that Calcite's operator gets wrong. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.operator.window;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

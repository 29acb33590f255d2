/** Chooses Calcite's Enumerable operators, in forms that they compute rightly. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.operator;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

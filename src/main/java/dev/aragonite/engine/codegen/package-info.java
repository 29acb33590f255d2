/** Turns an Enumerable plan into classes that are small enough to compile quickly. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.codegen;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

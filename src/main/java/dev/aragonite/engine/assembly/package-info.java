/** The common operators as objects, for which no code is generated. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.assembly;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Writes a mapped statement as SQL again. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.unparse;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

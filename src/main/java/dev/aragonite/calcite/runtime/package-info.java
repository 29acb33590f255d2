/** Functions that Calcite lacks, as static methods for its generated code to call. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.runtime;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Which table columns each result column comes from. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.lineage;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

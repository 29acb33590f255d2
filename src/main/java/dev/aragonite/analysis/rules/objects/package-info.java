/** Rules that read rows as Java objects. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.objects;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

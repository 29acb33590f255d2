/** Rules that bind names, stars, ordinals and aliases. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.names;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

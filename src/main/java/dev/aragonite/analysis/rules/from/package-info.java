/** Rules that give the items of FROM, joins and set operations their columns. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.from;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

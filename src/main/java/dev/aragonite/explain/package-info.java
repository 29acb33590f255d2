/** Views of an analysis for people: traces of the rules, and pictures of plans. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.explain;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

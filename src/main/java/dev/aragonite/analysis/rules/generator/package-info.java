/** Rules for functions that give several rows. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.generator;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

/** Rules for measures. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.measure;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

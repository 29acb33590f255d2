/** The rules that run only where a host asks for them. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules.host;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

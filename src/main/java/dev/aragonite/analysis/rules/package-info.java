/** What the rules of several topics share. The rules are in the packages below, one to a file. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.analysis.rules;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

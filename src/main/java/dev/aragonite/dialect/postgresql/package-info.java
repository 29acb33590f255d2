/** PostgreSQL's profile: its types, functions and rules. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.dialect.postgresql;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

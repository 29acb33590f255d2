/** A database behind a schema: its tables, and the parts of a plan that it runs. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.database;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

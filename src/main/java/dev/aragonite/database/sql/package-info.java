/** Writes plans as SQL that means the same in a database, by a table for each dialect. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.database.sql;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

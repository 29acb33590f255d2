/** Writes plans as SQL that means the same in a database, by a table for each dialect. */
@NullMarked
package dev.aragonite.database.sql;

import org.jspecify.annotations.NullMarked;

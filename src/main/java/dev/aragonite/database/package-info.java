/** A database behind a schema: its tables, and the parts of a plan that it runs. */
@NullMarked
package dev.aragonite.database;

import org.jspecify.annotations.NullMarked;

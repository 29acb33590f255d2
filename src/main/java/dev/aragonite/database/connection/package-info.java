/**
 * The one place that holds connections to a database: it borrows them, streams rows, passes on a
 * cancel, commits or rolls back, and gives them back.
 */
@NullMarked
package dev.aragonite.database.connection;

import org.jspecify.annotations.NullMarked;

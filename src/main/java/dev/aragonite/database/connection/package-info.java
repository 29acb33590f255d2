/**
 * The one place that holds connections to a database: it borrows them, streams rows, passes on a
 * cancel, commits or rolls back, and gives them back.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.database.connection;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;

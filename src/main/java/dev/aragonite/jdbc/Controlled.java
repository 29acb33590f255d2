package dev.aragonite.jdbc;

import dev.aragonite.database.connection.RowLimits;
import java.sql.SQLException;

/** What the plain and the prepared statement have in common beyond Avatica's base class. */
interface Controlled {
  /** Avatica holds a timeout as an int of milliseconds. */
  int LONGEST_TIMEOUT_SECONDS = Integer.MAX_VALUE / 1000;

  ExecutionControl control();

  RowLimits limits() throws SQLException;
}

package dev.aragonite.database.connection;

import java.sql.SQLException;
import java.sql.Statement;

/**
 * How many rows a database sends.
 *
 * @param fetchSize the rows of one round trip, or zero for the default
 * @param maxRows the most rows that any query of the work needs, or zero for all
 */
public record RowLimits(int fetchSize, long maxRows) {
  public static final int DEFAULT_FETCH_SIZE = 1000;
  public static final RowLimits NONE = new RowLimits(0, 0);

  void applyTo(Statement statement) throws SQLException {
    int size = fetchSize > 0 ? fetchSize : DEFAULT_FETCH_SIZE;
    if (maxRows > 0 && maxRows <= Integer.MAX_VALUE) {
      statement.setMaxRows((int) maxRows);
      // Some drivers refuse a fetch size above the limit.
      size = Math.min(size, (int) maxRows);
    }
    statement.setFetchSize(size);
  }
}

package dev.aragonite.jdbc;

import dev.aragonite.database.connection.RowLimits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Avatica's statement, with errors, warnings, cancel and timeout that work. */
final class AragoniteStatement extends AvaticaStatement implements Controlled {
  private final ExecutionControl control = new ExecutionControl(cancelFlag);
  private boolean expectsRows;

  AragoniteStatement(
      AvaticaConnection connection,
      Meta.@Nullable StatementHandle handle,
      int type,
      int concurrency,
      int holdability) {
    super(connection, handle, type, concurrency, holdability);
  }

  @Override
  public ExecutionControl control() {
    return control;
  }

  @Override
  public RowLimits limits() throws SQLException {
    return new RowLimits(getFetchSize(), maxRowCount);
  }

  /** Whether the present call is {@code executeQuery}. */
  boolean expectsRows() {
    return expectsRows;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    super.setQueryTimeout(Math.min(seconds, LONGEST_TIMEOUT_SECONDS));
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    expectsRows = true;
    try {
      return super.executeQuery(sql);
    } finally {
      expectsRows = false;
    }
  }

  @Override
  public synchronized void cancel() throws SQLException {
    checkOpen();
    control.cancel();
  }

  @Override
  protected void executeInternal(String sql) throws SQLException {
    control.clearWarnings();
    control.execute(
        getQueryTimeout(),
        () -> {
          super.executeInternal(sql);
          return true;
        });
  }

  @Override
  protected long[] executeBatchInternal() throws SQLException {
    control.clearWarnings();
    return control.execute(getQueryTimeout(), super::executeBatchInternal);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return control.warnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    control.clearWarnings();
  }

  @Override
  protected void close_() {
    control.close();
    super.close_();
  }
}

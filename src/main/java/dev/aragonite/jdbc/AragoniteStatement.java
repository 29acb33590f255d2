package dev.aragonite.jdbc;

import java.sql.SQLException;
import java.sql.SQLWarning;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Avatica's statement, with errors, warnings, cancel and timeout that work. */
final class AragoniteStatement extends AvaticaStatement implements Controlled {
  private final ExecutionControl control = new ExecutionControl(cancelFlag);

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
  public long maxRows() {
    return maxRowCount;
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

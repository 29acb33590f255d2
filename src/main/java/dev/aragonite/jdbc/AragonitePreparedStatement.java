package dev.aragonite.jdbc;

import dev.aragonite.database.connection.RowLimits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * Avatica's prepared statement, with errors, warnings, cancel, timeout and a row limit that work.
 */
final class AragonitePreparedStatement extends ParameterSetters implements Controlled {
  private final ExecutionControl control = new ExecutionControl(cancelFlag);
  private final StatementPlan plan;

  AragonitePreparedStatement(
      AvaticaConnection connection,
      Meta.@Nullable StatementHandle handle,
      StatementPlan plan,
      int type,
      int concurrency,
      int holdability)
      throws SQLException {
    super(connection, handle, plan, type, concurrency, holdability);
    this.plan = plan;
    control.warn(plan.warnings());
  }

  StatementPlan plan() {
    return plan;
  }

  @Override
  public ExecutionControl control() {
    return control;
  }

  @Override
  public RowLimits limits() throws SQLException {
    return new RowLimits(getFetchSize(), maxRowCount);
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    super.setQueryTimeout(Math.min(seconds, LONGEST_TIMEOUT_SECONDS));
  }

  @Override
  public boolean execute() throws SQLException {
    return control.execute(getQueryTimeout(), super::execute);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return control.execute(
        getQueryTimeout(),
        () -> {
          plan.checkReturnsRows();
          return super.executeQuery();
        });
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return control.execute(getQueryTimeout(), super::executeLargeUpdate);
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return control.execute(getQueryTimeout(), super::executeLargeBatch);
  }

  /** Takes no lock: Avatica holds this statement's while DML runs. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public void cancel() throws SQLException {
    checkOpen();
    control.cancel();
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

  /** Stops running DML first, so as not to wait for its lock. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public void close() throws SQLException {
    control.cancel();
    super.close();
  }

  @Override
  protected void close_() {
    control.close();
    super.close_();
  }
}

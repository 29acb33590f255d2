package dev.aragonite.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.sql.NClob;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * Avatica's prepared statement, with errors, warnings, cancel, timeout and a row limit that work.
 */
final class AragonitePreparedStatement extends AvaticaPreparedStatement implements Controlled {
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
  public long maxRows() {
    return maxRowCount;
  }

  @Override
  public boolean execute() throws SQLException {
    return control.execute(getQueryTimeout(), super::execute);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return control.execute(getQueryTimeout(), super::executeQuery);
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
    cancelFlag.set(true);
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
    control.release();
    super.close_();
  }

  // Avatica leaves the setters of JDBC 4 to its subclasses.

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    getSite(index).setRowId(value);
  }

  @Override
  public void setNString(int index, String value) throws SQLException {
    getSite(index).setNString(value);
  }

  @Override
  public void setNClob(int index, NClob value) throws SQLException {
    getSite(index).setNClob(value);
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    getSite(index).setSQLXML(value);
  }

  @Override
  public void setNCharacterStream(int index, Reader value) throws SQLException {
    getSite(index).setNCharacterStream(value);
  }

  @Override
  public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
    getSite(index).setNCharacterStream(value, length);
  }

  @Override
  public void setCharacterStream(int index, Reader value) throws SQLException {
    getSite(index).setCharacterStream(value);
  }

  @Override
  public void setCharacterStream(int index, Reader value, long length) throws SQLException {
    getSite(index).setCharacterStream(value, length);
  }

  @Override
  public void setClob(int index, Reader value) throws SQLException {
    getSite(index).setClob(value);
  }

  @Override
  public void setClob(int index, Reader value, long length) throws SQLException {
    getSite(index).setClob(value, length);
  }

  @Override
  public void setNClob(int index, Reader value) throws SQLException {
    getSite(index).setNClob(value);
  }

  @Override
  public void setNClob(int index, Reader value, long length) throws SQLException {
    getSite(index).setNClob(value, length);
  }

  @Override
  public void setBlob(int index, InputStream value) throws SQLException {
    getSite(index).setBlob(value);
  }

  @Override
  public void setBlob(int index, InputStream value, long length) throws SQLException {
    getSite(index).setBlob(value, length);
  }

  @Override
  public void setAsciiStream(int index, InputStream value) throws SQLException {
    getSite(index).setAsciiStream(value);
  }

  @Override
  public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
    getSite(index).setAsciiStream(value, length);
  }

  @Override
  public void setBinaryStream(int index, InputStream value) throws SQLException {
    getSite(index).setBinaryStream(value);
  }

  @Override
  public void setBinaryStream(int index, InputStream value, long length) throws SQLException {
    getSite(index).setBinaryStream(value, length);
  }
}

package dev.aragonite.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLXML;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * The setters that Avatica lacks, or that do nothing there and so leave the earlier value bound.
 */
abstract class ParameterSetters extends AvaticaPreparedStatement {
  ParameterSetters(
      AvaticaConnection connection,
      Meta.@Nullable StatementHandle handle,
      Meta.Signature signature,
      int type,
      int concurrency,
      int holdability)
      throws SQLException {
    super(connection, handle, signature, type, concurrency, holdability);
  }

  private static SQLException unsupported() {
    return new SQLFeatureNotSupportedException(
        "Streams, large objects and references cannot be parameters; use setString or setBytes",
        "0A000");
  }

  @Override
  public void setNull(int index, int sqlType, String typeName) throws SQLException {
    setNull(index, sqlType);
  }

  @Override
  public void setNString(int index, String value) throws SQLException {
    setString(index, value);
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    boolean scaled = sqlType == java.sql.Types.DECIMAL || sqlType == java.sql.Types.NUMERIC;
    setObject(
        index,
        scaled && value instanceof BigDecimal decimal
            ? decimal.setScale(scale, RoundingMode.HALF_UP)
            : value,
        sqlType);
  }

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setNClob(int index, NClob value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setRef(int index, Ref value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setBlob(int index, Blob value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setClob(int index, Clob value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setURL(int index, URL value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setNCharacterStream(int index, Reader value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setCharacterStream(int index, Reader value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setCharacterStream(int index, Reader value, long length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setClob(int index, Reader value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setClob(int index, Reader value, long length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setNClob(int index, Reader value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setNClob(int index, Reader value, long length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setBlob(int index, InputStream value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setBlob(int index, InputStream value, long length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setAsciiStream(int index, InputStream value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setBinaryStream(int index, InputStream value) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setBinaryStream(int index, InputStream value, long length) throws SQLException {
    throw unsupported();
  }
}

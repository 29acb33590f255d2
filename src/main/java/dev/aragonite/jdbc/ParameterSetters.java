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
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.Set;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The setters that Avatica lacks, or that do nothing there and so leave the earlier value bound.
 */
abstract class ParameterSetters extends AvaticaPreparedStatement {
  /** The types to which Avatica converts a value without loss. */
  private static final Set<Integer> BUILT_IN_TYPES =
      Set.of(Types.ARRAY, Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY);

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
  public void setObject(int index, @Nullable Object value) throws SQLException {
    if (value instanceof InputStream
        || value instanceof Reader
        || value instanceof Blob
        || value instanceof Clob
        || value instanceof SQLXML) {
      throw unsupported();
    }
    Object kept =
        value instanceof Timestamp time ? ParameterValues.stamp(time, getCalendar()) : value;
    SqlExceptions.run(() -> super.setObject(index, kept));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    Calendar clock = calendar == null ? getCalendar() : calendar;
    setObject(index, value == null ? null : ParameterValues.stamp(value, clock));
  }

  /** Avatica narrows a number to the type without a word, and refuses a date for a DATE. */
  @Override
  public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
    SqlTypeName type = ParameterValues.scalarType(sqlType);
    if (value == null
        || sqlType == Types.OTHER
        || sqlType == Types.JAVA_OBJECT
        || sqlType == Types.TIMESTAMP_WITH_TIMEZONE) {
      setObject(index, value);
    } else if (type != null) {
      setObject(index, as(index, value, type));
    } else if (BUILT_IN_TYPES.contains(sqlType)) {
      SqlExceptions.run(() -> super.setObject(index, value, sqlType));
    } else {
      throw new SQLFeatureNotSupportedException(
          "A parameter cannot be given as JDBC type " + sqlType, "0A000");
    }
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    if (value != null && (sqlType == Types.DECIMAL || sqlType == Types.NUMERIC)) {
      BigDecimal decimal = (BigDecimal) as(index, value, SqlTypeName.DECIMAL);
      setBigDecimal(index, decimal.setScale(scale, RoundingMode.HALF_UP));
    } else {
      setObject(index, value, sqlType);
    }
  }

  private Object as(int index, Object value, SqlTypeName type) throws SQLException {
    return SqlExceptions.translating(() -> ParameterValues.as(type, value, getCalendar(), index));
  }

  @Override
  public void setAsciiStream(int index, InputStream value, int length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setBinaryStream(int index, InputStream value, int length) throws SQLException {
    throw unsupported();
  }

  @Override
  public void setCharacterStream(int index, Reader value, int length) throws SQLException {
    throw unsupported();
  }

  @Override
  @Deprecated
  public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw unsupported();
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

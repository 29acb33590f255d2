package dev.aragonite.database.catalog;

import com.google.common.collect.ImmutableMap;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A column of a database. A type that has no like here is ANY, whose values are only carried.
 *
 * @param size the most characters, bytes or digits, or 0 if there is no limit
 * @param scale the digits after the point, also of seconds
 */
public record Column(
    String name, SqlTypeName type, int size, int scale, boolean nullable, boolean hasDefault) {
  private static final int MOST_DIGITS = 38;
  private static final int MICROSECOND_DIGITS = 6;
  private static final int UNSIGNED_LONG_DIGITS = 20;

  /** The types whose JDBC code misleads. */
  private static final Map<String, SqlTypeName> BY_NAME =
      ImmutableMap.<String, SqlTypeName>builder()
          .put("uuid", SqlTypeName.UUID)
          .put("timestamptz", SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
          .put("timestamp_s", SqlTypeName.TIMESTAMP)
          .put("timestamp_ms", SqlTypeName.TIMESTAMP)
          .put("timestamp_ns", SqlTypeName.TIMESTAMP)
          .put("timetz", SqlTypeName.ANY)
          .put("money", SqlTypeName.ANY)
          .put("year", SqlTypeName.SMALLINT)
          .put("bytea", SqlTypeName.VARBINARY)
          .put("tinyint unsigned", SqlTypeName.SMALLINT)
          .put("smallint unsigned", SqlTypeName.INTEGER)
          .put("int unsigned", SqlTypeName.BIGINT)
          .put("integer unsigned", SqlTypeName.BIGINT)
          .buildOrThrow();

  /** Reads the row that a result of {@link DatabaseMetaData#getColumns} is on. */
  static Column read(ResultSet row, boolean inPostgresql) throws SQLException {
    String name = row.getString("COLUMN_NAME");
    int code = row.getInt("DATA_TYPE");
    String typeName = String.valueOf(row.getString("TYPE_NAME")).toLowerCase(Locale.ROOT);
    int size = row.getInt("COLUMN_SIZE");
    int scale = row.getInt("DECIMAL_DIGITS");
    boolean scaleUnknown = row.wasNull();
    boolean nullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
    boolean hasDefault = row.getString("COLUMN_DEF") != null || isComputed(row);
    SqlTypeName type = BY_NAME.getOrDefault(typeName, typeOf(code, size));
    if (inPostgresql && typeName.equals("bit")) {
      type = SqlTypeName.ANY;
    } else if (typeName.matches("bigint unsigned|ubigint|u?hugeint")) {
      type = SqlTypeName.DECIMAL;
      size = typeName.endsWith("hugeint") ? MOST_DIGITS : UNSIGNED_LONG_DIGITS;
    } else if (inPostgresql && code == Types.VARCHAR && !typeName.matches("varchar|text|name")) {
      // Its driver takes an enum for text.
      type = SqlTypeName.ANY;
    } else if (typeName.endsWith("[]")) {
      type = SqlTypeName.ARRAY;
    } else if (type == SqlTypeName.CHAR && size == Integer.MAX_VALUE) {
      type = SqlTypeName.VARCHAR;
    } else if (code == Types.FLOAT && size <= Float.SIZE) {
      type = SqlTypeName.REAL;
    } else if (scaleUnknown && SqlTypeName.DATETIME_TYPES.contains(type)) {
      scale = MICROSECOND_DIGITS;
    }
    return new Column(name, type, size, scale, nullable, hasDefault);
  }

  /** Older drivers lack these columns. */
  private static boolean isComputed(ResultSet row) throws SQLException {
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      String label = row.getMetaData().getColumnLabel(i).toUpperCase(Locale.ROOT);
      if ((label.equals("IS_AUTOINCREMENT") || label.equals("IS_GENERATEDCOLUMN"))
          && "YES".equals(row.getString(i))) {
        return true;
      }
    }
    return false;
  }

  private static SqlTypeName typeOf(int code, int size) {
    return switch (code) {
      case Types.BOOLEAN -> SqlTypeName.BOOLEAN;
      case Types.BIT -> size == 1 ? SqlTypeName.BOOLEAN : SqlTypeName.ANY;
      case Types.TINYINT -> SqlTypeName.TINYINT;
      case Types.SMALLINT -> SqlTypeName.SMALLINT;
      case Types.INTEGER -> SqlTypeName.INTEGER;
      case Types.BIGINT -> SqlTypeName.BIGINT;
      case Types.DECIMAL, Types.NUMERIC -> SqlTypeName.DECIMAL;
      case Types.REAL -> SqlTypeName.REAL;
      case Types.FLOAT, Types.DOUBLE -> SqlTypeName.DOUBLE;
      case Types.CHAR, Types.NCHAR -> SqlTypeName.CHAR;
      case Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          SqlTypeName.VARCHAR;
      case Types.BINARY -> SqlTypeName.BINARY;
      case Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> SqlTypeName.VARBINARY;
      case Types.DATE -> SqlTypeName.DATE;
      case Types.TIME -> SqlTypeName.TIME;
      case Types.TIMESTAMP -> SqlTypeName.TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE -> SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
      case Types.ARRAY -> SqlTypeName.ARRAY;
      default -> SqlTypeName.ANY;
    };
  }

  /** Whether no DECIMAL of this type system holds all the values, so its type is only nominal. */
  public boolean isUnconstrained(RelDataTypeFactory types) {
    return type == SqlTypeName.DECIMAL
        && (size == 0
            || size > types.getTypeSystem().getMaxPrecision(type)
            || scale < 0
            || scale > size);
  }

  /** Even without a default that it tells of, a database may fill a column, as by a trigger. */
  public ColumnStrategy strategy() {
    return nullable && !hasDefault ? ColumnStrategy.NULLABLE : ColumnStrategy.DEFAULT;
  }

  public RelDataType dataType(RelDataTypeFactory types) {
    return types.createTypeWithNullability(notNullType(types), nullable);
  }

  private RelDataType notNullType(RelDataTypeFactory types) {
    int most = types.getTypeSystem().getMaxPrecision(type);
    return switch (type) {
      // An odd scale, so that a cast that a user writes is not taken for one that does nothing.
      case DECIMAL ->
          isUnconstrained(types)
              ? types.createSqlType(type, most, most / 2 - 2)
              : types.createSqlType(type, size, scale);
      case CHAR, BINARY -> types.createSqlType(type, Math.max(1, size));
      case VARCHAR, VARBINARY ->
          size > 0 && size <= Math.min(most, Character.MAX_VALUE - 1)
              ? types.createSqlType(type, size)
              : types.createSqlType(type);
      case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> types.createSqlType(type, scale);
      case ARRAY ->
          types.createArrayType(
              types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), true), -1);
      default -> types.createSqlType(type);
    };
  }
}

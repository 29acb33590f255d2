package dev.aragonite.cli.catalog;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A column as a database's metadata describes it. */
record DatabaseColumn(
    String name,
    int jdbcType,
    String typeName,
    int size,
    int scale,
    boolean nullable,
    ColumnStrategy strategy) {
  /** The size that H2 reports for a NUMERIC declared without one; PostgreSQL reports none. */
  private static final int UNCONSTRAINED_SIZE = 100_000;

  /** Reads a table's columns, in order. */
  static List<DatabaseColumn> read(Connection connection, @Nullable String schema, String table)
      throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<DatabaseColumn> columns = new ArrayList<>();
    try (ResultSet rows =
        metadata.getColumns(
            connection.getCatalog(),
            schema == null ? null : exactly(schema, metadata),
            exactly(table, metadata),
            null)) {
      while (rows.next()) {
        boolean nullable = rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        columns.add(
            new DatabaseColumn(
                rows.getString("COLUMN_NAME"),
                rows.getInt("DATA_TYPE"),
                rows.getString("TYPE_NAME"),
                rows.getInt("COLUMN_SIZE"),
                rows.getInt("DECIMAL_DIGITS"),
                nullable,
                strategy(rows, nullable)));
      }
    }
    return columns;
  }

  /**
   * The metadata pattern that matches this name alone: in a pattern, {@code a_b} matches {@code
   * a2b}.
   */
  static String exactly(String name, DatabaseMetaData metadata) throws SQLException {
    String escape = metadata.getSearchStringEscape();
    return name.replace(escape, escape + escape)
        .replace("_", escape + "_")
        .replace("%", escape + "%");
  }

  private static ColumnStrategy strategy(ResultSet column, boolean nullable) throws SQLException {
    boolean filled =
        column.getString("COLUMN_DEF") != null
            || "YES".equals(column.getString("IS_AUTOINCREMENT"))
            || "YES".equals(column.getString("IS_GENERATEDCOLUMN"));
    if (filled) {
      return ColumnStrategy.DEFAULT;
    }
    return nullable ? ColumnStrategy.NULLABLE : ColumnStrategy.NOT_NULLABLE;
  }

  /** Whether each value brings its own scale, which no DECIMAL of Calcite's allows. */
  boolean isUnconstrainedDecimal() {
    return (jdbcType == Types.NUMERIC || jdbcType == Types.DECIMAL)
        && (size == 0 || size >= UNCONSTRAINED_SIZE);
  }

  DatabaseColumn withType(int newJdbcType, int newSize, int newScale) {
    return new DatabaseColumn(name, newJdbcType, typeName, newSize, newScale, nullable, strategy);
  }

  RelDataType type(RelDataTypeFactory types) {
    return types.createTypeWithNullability(notNullType(types), nullable);
  }

  private RelDataType notNullType(RelDataTypeFactory types) {
    SqlTypeName signed = SqlTypeName.getNameForJdbcType(jdbcType);
    SqlTypeName sqlType =
        signed != null && typeName.toUpperCase(Locale.ROOT).contains("UNSIGNED")
            ? SqlTypeName.get("U" + signed)
            : signed;
    if (sqlType == null) {
      boolean text = jdbcType == Types.LONGVARCHAR || jdbcType == Types.CLOB;
      return types.createSqlType(text ? SqlTypeName.VARCHAR : SqlTypeName.ANY);
    }
    return switch (sqlType) {
      case DECIMAL ->
          isUnconstrainedDecimal()
              ? types.createSqlType(SqlTypeName.DOUBLE)
              : types.createSqlType(sqlType, size, scale);
      case CHAR, VARCHAR, BINARY, VARBINARY ->
          size > 0 && size <= types.getTypeSystem().getMaxPrecision(sqlType)
              ? types.createSqlType(sqlType, size)
              : types.createSqlType(sqlType);
      case TIME, TIMESTAMP -> types.createSqlType(sqlType, scale);
      case ARRAY ->
          types.createArrayType(
              types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), true), -1);
      case STRUCTURED, DISTINCT -> types.createSqlType(SqlTypeName.ANY);
      default -> types.createSqlType(sqlType);
    };
  }
}

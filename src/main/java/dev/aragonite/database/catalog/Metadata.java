package dev.aragonite.database.catalog;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.schema.Schema.TableType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Asks a database about exact names. JDBC takes a name for a pattern, in which {@code a_b} matches
 * {@code a1b}, and drivers disagree on how to escape it. So each pattern here is sure to match the
 * name, and the rows for other names are dropped.
 */
public final class Metadata {
  /** A table or a view, with the parts of its name as the database gives them. */
  public record TableName(
      @Nullable String catalog, @Nullable String schema, String name, TableType type) {}

  private Metadata() {}

  /** The schemas of a catalog; null stands for the connection's. */
  public static List<String> schemas(Connection connection, @Nullable String catalog)
      throws SQLException {
    String wanted = catalog == null ? connection.getCatalog() : catalog;
    List<String> names = new ArrayList<>();
    try (ResultSet rows = connection.getMetaData().getSchemas()) {
      while (rows.next()) {
        String schema = rows.getString(1);
        if (agrees(wanted, rows.getString(2))) {
          names.add(schema);
        }
      }
    }
    return names;
  }

  /** The tables of a schema; null stands for the connection's catalog or schema. */
  public static List<TableName> tables(
      Connection connection, @Nullable String catalog, @Nullable String schema)
      throws SQLException {
    String inCatalog = catalog == null ? connection.getCatalog() : catalog;
    String inSchema = schema == null ? connection.getSchema() : schema;
    List<TableName> tables = new ArrayList<>();
    try (ResultSet rows =
        connection.getMetaData().getTables(inCatalog, like(inSchema), "%", null)) {
      while (rows.next()) {
        TableName table =
            new TableName(
                rows.getString(1), rows.getString(2), rows.getString(3), type(rows.getString(4)));
        if (agrees(inCatalog, table.catalog())
            && agrees(inSchema, table.schema())
            && !table.type().name().endsWith("INDEX")) {
          tables.add(table);
        }
      }
    }
    return tables;
  }

  /** A table's columns, in order. */
  public static List<Column> columns(Connection connection, TableName table) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<Column> columns = new ArrayList<>();
    try (ResultSet rows =
        metadata.getColumns(table.catalog(), like(table.schema()), like(table.name()), "%")) {
      while (rows.next()) {
        if (agrees(table.catalog(), rows.getString(1))
            && agrees(table.schema(), rows.getString(2))
            && table.name().equals(rows.getString(3))) {
          columns.add(Column.read(rows, "PostgreSQL".equals(metadata.getDatabaseProductName())));
        }
      }
    }
    return columns;
  }

  /** Whether a table of this name has a trigger, in whichever schema. */
  public static boolean hasTriggers(Connection connection, TableName table) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS WHERE EVENT_OBJECT_TABLE = ?")) {
      query.setString(1, table.name());
      return query.executeQuery().next();
    }
  }

  private static @Nullable String like(@Nullable String name) {
    return name == null || name.isEmpty() ? null : name.replaceAll("[\\\\\\['%]", "_");
  }

  /** A database without catalogs, or without schemas, gives null for them. */
  private static boolean agrees(@Nullable String wanted, @Nullable String found) {
    return wanted == null || wanted.isEmpty() || found == null || wanted.equals(found);
  }

  private static TableType type(@Nullable String kind) {
    String name = Objects.requireNonNullElse(kind, "").toUpperCase(Locale.ROOT).replace(' ', '_');
    if (name.endsWith("INDEX")) {
      return TableType.INDEX;
    }
    return name.equals("BASE_TABLE") ? TableType.TABLE : Util.enumVal(TableType.OTHER, name);
  }
}

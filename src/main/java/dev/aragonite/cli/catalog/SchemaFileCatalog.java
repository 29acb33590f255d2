package dev.aragonite.cli.catalog;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.AragoniteDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The tables, views and rows that SQL files define. */
public final class SchemaFileCatalog implements Catalog {
  private static final String DEFAULT_SCHEMA = "public";

  private static final String RELATIONS =
      """
      SELECT t.table_schema, t.table_name, v.view_definition
      FROM information_schema.tables t
      LEFT JOIN information_schema.views v
        ON v.table_schema = t.table_schema AND v.table_name = t.table_name
      WHERE t.table_schema NOT IN ('information_schema', 'pg_catalog')
      """;

  /** A view, with its SQL as H2 writes it back: standard, with every name qualified. */
  private record View(SchemaPlus schema, String name, LoadedTable contents, String sql) {}

  private final Connection database;

  private SchemaFileCatalog(Connection database) {
    this.database = database;
  }

  public static Catalog load(List<Path> files) throws SQLException {
    return new SchemaFileCatalog(SchemaFileLoader.load(files));
  }

  @Override
  public Connection connect(Properties properties) throws SQLException {
    Connection connection = DriverManager.getConnection(AragoniteDriver.URL_PREFIX, properties);
    List<View> views = addRelations(connection.unwrap(CalciteConnection.class).getRootSchema());
    connection.setSchema(DEFAULT_SCHEMA);
    for (View view : views) {
      defineAsView(view, connection.unwrap(AragoniteConnection.class));
    }
    return connection;
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }

  /** Adds tables and views alike as tables, and returns the views. */
  private List<View> addRelations(SchemaPlus root) throws SQLException {
    Map<String, SchemaPlus> schemas = new HashMap<>();
    schemas.put(DEFAULT_SCHEMA, root.add(DEFAULT_SCHEMA, new AbstractSchema()));
    List<View> views = new ArrayList<>();
    try (Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery(RELATIONS)) {
      while (rows.next()) {
        SchemaPlus schema =
            schemas.computeIfAbsent(
                rows.getString(1), name -> root.add(name, new AbstractSchema()));
        String name = rows.getString(2);
        LoadedTable table = new LoadedTable(database, schema.getName(), name);
        schema.add(name, table);
        String sql = rows.getString(3);
        if (sql != null) {
          views.add(new View(schema, name, table, withColumnNames(sql, name, table)));
        }
      }
    }
    return views;
  }

  /** H2 keeps the names in {@code CREATE VIEW v (a, b)} apart from the query. */
  private static String withColumnNames(String sql, String name, LoadedTable view) {
    return "SELECT * FROM (\n"
        + sql
        + "\n) AS "
        + LoadedTable.quote(name)
        + " ("
        + view.quotedColumnNames()
        + ")";
  }

  /** A view that uses what only H2 understands goes back to being a table, which H2 computes. */
  private static void defineAsView(View view, AragoniteConnection connection) {
    SchemaPlus schema = view.schema();
    List<String> path = List.of(schema.getName(), view.name());
    schema.removeTable(view.name());
    schema.add(
        view.name(), ViewTable.viewMacro(schema, view.sql(), path.subList(0, 1), path, false));
    try {
      connection.analyze(
          SqlStdOperatorTable.EXPLICIT_TABLE.createCall(
              SqlParserPos.ZERO, new SqlIdentifier(path, SqlParserPos.ZERO)));
    } catch (AnalysisException e) {
      CalciteSchema.from(schema).removeFunction(view.name());
      schema.add(view.name(), view.contents());
    }
  }
}

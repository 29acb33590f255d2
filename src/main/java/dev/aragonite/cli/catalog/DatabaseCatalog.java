package dev.aragonite.cli.catalog;

import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.output.Failures;
import dev.aragonite.jdbc.AragoniteDriver;
import dev.aragonite.jdbc.ServerDialects;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.apache.calcite.adapter.jdbc.JdbcConvention;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Schemas;
import org.jspecify.annotations.Nullable;

/** A live database: each of its schemas under its own name, and its current one as the default. */
public final class DatabaseCatalog implements Catalog {
  public static final String PASSWORD_VARIABLE = "ARAGONITE_PASSWORD";

  /** The name under which the tables of a database that has no schemas appear. */
  private static final String ONLY_SCHEMA = "main";

  private final DataSource database;
  private final List<String> schemas;
  private final @Nullable String currentSchema;

  private DatabaseCatalog(DataSource database, Connection connection) throws SQLException {
    this.database = database;
    this.schemas = schemasOf(connection);
    this.currentSchema = connection.getSchema();
  }

  public static Catalog open(String url, @Nullable String user, @Nullable String password) {
    try {
      DriverManager.getDriver(url);
    } catch (SQLException e) {
      throw new MisuseException(
          "no JDBC driver takes the --jdbc URL: check its form (such as"
              + " jdbc:postgresql://HOST:PORT/DATABASE), or name the driver's jar with --classpath");
    }
    DataSource database = JdbcSchema.dataSource(url, null, user, password);
    try (Connection connection = database.getConnection()) {
      return new DatabaseCatalog(database, connection);
    } catch (SQLException e) {
      throw new MisuseException(
          "cannot connect to the database: "
              + Failures.describe(e)
              + (password == null ? " (" + PASSWORD_VARIABLE + " is not set)" : ""));
    }
  }

  private static List<String> schemasOf(Connection connection) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet rows = connection.getMetaData().getSchemas()) {
      while (rows.next()) {
        String catalog = rows.getString("TABLE_CATALOG");
        if (catalog == null || catalog.equals(connection.getCatalog())) {
          names.add(rows.getString("TABLE_SCHEM"));
        }
      }
    }
    return names;
  }

  @Override
  public Connection connect(Properties properties) throws SQLException {
    Connection connection = DriverManager.getConnection(AragoniteDriver.URL_PREFIX, properties);
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    String anchor = schemas.isEmpty() ? ONLY_SCHEMA : schemas.get(0);
    JdbcConvention convention =
        JdbcConvention.of(
            JdbcSchema.createDialect(new ServerDialects(), database),
            Schemas.subSchemaExpression(root, anchor, JdbcSchema.class),
            "database");
    if (schemas.isEmpty()) {
      root.add(ONLY_SCHEMA, new DatabaseSchema(database, convention, null));
    }
    for (String schema : schemas) {
      root.add(schema, new DatabaseSchema(database, convention, schema));
    }
    connection.setSchema(schemas.isEmpty() ? ONLY_SCHEMA : currentSchema);
    return connection;
  }
}

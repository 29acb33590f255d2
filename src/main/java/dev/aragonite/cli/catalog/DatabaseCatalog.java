package dev.aragonite.cli.catalog;

import com.google.common.io.Resources;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.output.Failures;
import dev.aragonite.database.DatabaseSchema;
import dev.aragonite.database.catalog.Metadata;
import dev.aragonite.database.connection.Database;
import dev.aragonite.jdbc.AragoniteDriver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** A live database: each of its schemas under its own name, and its current one as the default. */
public final class DatabaseCatalog implements Catalog {
  public static final String PASSWORD_VARIABLE = "ARAGONITE_PASSWORD";

  /** The name under which the tables of a database that has no schemas appear. */
  private static final String ONLY_SCHEMA = "main";

  private final Database database;
  private final List<String> schemas;
  private final @Nullable String currentSchema;

  private DatabaseCatalog(Database database, Connection connection) throws SQLException {
    this.database = database;
    this.schemas = Metadata.schemas(connection, null);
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
    Database database = Database.at(url, null, user, password);
    try {
      return database.describe(connection -> new DatabaseCatalog(database, connection));
    } catch (SQLException e) {
      throw new MisuseException(
          "cannot connect to the database: "
              + Failures.describe(e)
              + (password == null ? " (" + PASSWORD_VARIABLE + " is not set)" : ""));
    }
  }

  /** What a PostgreSQL database defines, as a schema file without rows; null for any other. */
  public @Nullable SchemaFileCatalog definitions() throws IOException, SQLException {
    String question =
        Resources.toString(
            Resources.getResource(DatabaseCatalog.class, "postgresql-definitions.sql"),
            StandardCharsets.UTF_8);
    StringBuilder script = new StringBuilder();
    boolean isPostgres =
        database.describe(
            connection -> {
              if (!"PostgreSQL".equals(connection.getMetaData().getDatabaseProductName())) {
                return false;
              }
              try (Statement statement = connection.createStatement();
                  ResultSet rows = statement.executeQuery(question)) {
                while (rows.next()) {
                  script.append(rows.getString(1)).append(";\n");
                }
              }
              return true;
            });
    return isPostgres
        ? new SchemaFileCatalog(
            List.of(new Script("the database", script.toString())),
            Objects.requireNonNullElse(currentSchema, "public"))
        : null;
  }

  @Override
  public Connection connect(Properties properties) throws SQLException {
    Connection connection = DriverManager.getConnection(AragoniteDriver.URL_PREFIX, properties);
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    if (schemas.isEmpty()) {
      root.add(ONLY_SCHEMA, new DatabaseSchema(database, null, null));
    }
    for (String schema : schemas) {
      root.add(schema, new DatabaseSchema(database, null, schema));
    }
    connection.setSchema(schemas.isEmpty() ? ONLY_SCHEMA : currentSchema);
    return connection;
  }
}

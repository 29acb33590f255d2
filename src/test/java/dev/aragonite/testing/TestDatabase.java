package dev.aragonite.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * The real databases that can be written to. A server starts when it is first needed, serves every
 * test of the run, and stops with the JVM; a test of one that is not installed is skipped.
 */
public enum TestDatabase {
  POSTGRESQL,
  MARIADB,
  H2,
  DUCKDB;

  private static PostgresServer postgres;
  private static MariaDbServer mariaDb;
  private static int created;

  /**
   * One database, which lives at least until it is closed.
   *
   * @param direct a connection that does not pass through Aragonite
   */
  public record Instance(String url, String user, String password, Connection direct)
      implements AutoCloseable {
    /** Runs statements directly. */
    public Instance execute(String... statements) throws SQLException {
      for (String sql : statements) {
        try (Statement statement = direct.createStatement()) {
          statement.execute(sql);
        }
      }
      return this;
    }

    /** A model whose default schema, {@code db}, is this database. */
    public String model() {
      Map<String, String> schema =
          Map.of(
              "name", "db",
              "type", "jdbc",
              "jdbcUrl", url,
              "jdbcUser", user,
              "jdbcPassword", password);
      return "inline:"
          + new ObjectMapper()
              .valueToTree(
                  Map.of("version", "1.0", "defaultSchema", "db", "schemas", List.of(schema)));
    }

    /** Connects through Aragonite, with names that ignore case. */
    public Connection through() throws SQLException {
      Properties properties = new Properties();
      properties.putAll(
          Map.of("model", model(), "caseSensitive", "false", "conformance", "LENIENT"));
      return DriverManager.getConnection("jdbc:aragonite:", properties);
    }

    @Override
    public void close() throws SQLException {
      direct.close();
    }
  }

  /** A new, empty database. */
  public Instance create() throws SQLException {
    String name = "test" + ++created;
    try {
      return switch (this) {
        case POSTGRESQL -> inPostgres(name);
        case MARIADB -> inMariaDb(name);
        case H2 -> open("jdbc:h2:mem:" + name, "owner", "");
        case DUCKDB -> open("jdbc:duckdb::memory:" + name, "", "");
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Instance inPostgres(String name) throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    postgres = postgres == null ? PostgresServer.start() : postgres;
    open(postgres.url(), PostgresServer.USER, postgres.password())
        .execute("CREATE DATABASE " + name)
        .close();
    return open(
        postgres.url().replaceFirst("postgres$", name), PostgresServer.USER, postgres.password());
  }

  private static Instance inMariaDb(String name) throws IOException, SQLException {
    LocalServers.assumeInstalled(MariaDbServer.isInstalled(), MariaDbServer.NOT_INSTALLED);
    mariaDb = mariaDb == null ? new MariaDbServer() : mariaDb;
    open(mariaDb.url(""), MariaDbServer.USER, mariaDb.password())
        .execute("CREATE DATABASE " + name + " COLLATE utf8mb4_nopad_bin")
        .close();
    return open(mariaDb.url(name), MariaDbServer.USER, mariaDb.password());
  }

  private static Instance open(String url, String user, String password) throws SQLException {
    return new Instance(url, user, password, DriverManager.getConnection(url, user, password));
  }
}

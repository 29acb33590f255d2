package dev.aragonite.it.generator;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import java.io.IOException;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Compares the rows of generated queries with PostgreSQL's, or with DuckDB's where PostgreSQL is
 * not installed. The system properties are {@code generator.seed}, {@code generator.count} and
 * {@code generator.oracle=duckdb}.
 */
class GeneratedQueriesIT {
  static final String URL =
      "jdbc:aragonite:caseSensitive=false;conformance=LENIENT;fun=standard,postgresql";

  private static final int MAXIMUM_FAILURES = 10;

  /** The constructs for which DuckDB's rows are not always PostgreSQL's. */
  private static final Pattern DUCKDB_DIFFERS =
      Pattern.compile(
          "SELECT \\*| OVER |ROLLUP|CUBE|GROUPING SETS|"
              + Pattern.quote(ExpressionGenerator.ROW_MARK));

  @Test
  void givesTheOraclesRows() throws IOException, SQLException {
    if (PostgresServer.isInstalled() && !"duckdb".equals(System.getProperty("generator.oracle"))) {
      try (PostgresServer server = PostgresServer.start();
          Connection oracle = server.connect()) {
        compareWith(URL, oracle, sql -> true);
      }
    } else {
      try (Connection oracle = DriverManager.getConnection("jdbc:duckdb:");
          Statement statement = oracle.createStatement()) {
        statement.execute("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
        compareWith(URL, oracle, DUCKDB_DIFFERS.asPredicate().negate());
      }
    }
  }

  @Test
  void givesPostgresRowsInItsProfile() throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    try (PostgresServer server = PostgresServer.start();
        Connection oracle = server.connect()) {
      compareWith("jdbc:aragonite:profile=postgresql", oracle, sql -> true);
    }
  }

  private static void compareWith(String url, Connection oracle, Predicate<String> trusted)
      throws SQLException {
    long seed = Long.getLong("generator.seed", 0);
    int count = Integer.getInteger("generator.count", 200);
    try (Connection subject = DriverManager.getConnection(url)) {
      Comparison.Summary summary =
          new Comparison(subject, oracle, trusted)
              .run(seed, count, MAXIMUM_FAILURES, System.out::println);
      System.out.println(oracle.getMetaData().getDatabaseProductName() + ": " + summary);
      assertThat(summary.failures(), is(empty()));
      assertThat("queries with rows", summary.withRows(), is(greaterThan(count / 3 - 1)));
    }
  }
}

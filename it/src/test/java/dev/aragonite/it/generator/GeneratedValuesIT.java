package dev.aragonite.it.generator;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsStringIgnoringCase;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the values of generated scalar expressions, and the effects of changes made with them,
 * with PostgreSQL's. The system properties are {@code generator.seed} and {@code generator.count}.
 */
class GeneratedValuesIT {
  private static final String URL =
      "jdbc:aragonite:caseSensitive=false;fun=standard,postgresql;timeZone=UTC;"
          + "parserFactory=org.apache.calcite.sql.parser.babel.SqlBabelParserImpl#FACTORY";
  private static final int EXPRESSIONS_IN_A_STATEMENT = 20;
  private static final int EXPRESSIONS_FOR_A_TABLE = 500;

  @Test
  void givesPostgreSqlsValues() throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    long seed = Long.getLong("generator.seed", 0);
    int count = Integer.getInteger("generator.count", 500);
    try (PostgresServer server = PostgresServer.start();
        Connection oracle = withUnicodeLetters(server);
        Connection subject = DriverManager.getConnection(URL)) {
      ScalarComparison comparison = new ScalarComparison(subject, oracle);
      for (int done = 0; done < count; done += EXPRESSIONS_IN_A_STATEMENT) {
        Choices choices = Comparison.choices(seed + done);
        if (done % EXPRESSIONS_FOR_A_TABLE == 0) {
          comparison.load(choices.part());
        }
        comparison.compare(
            Stream.generate(() -> ScalarGenerator.any(choices.part()))
                .limit(EXPRESSIONS_IN_A_STATEMENT)
                .toList());
        comparison.compareChange(choices.part());
      }
      System.out.printf(
          "%d expressions: %d values and %d errors compared, %d differ%n%s%n",
          count,
          comparison.values,
          comparison.errors,
          comparison.failures.size(),
          String.join("\n", comparison.failures));
      assertThat(comparison.failures.size(), is(0));
      assertThat(comparison.values, is(greaterThan(count * 6)));
    }
  }

  @Test
  void theManualListsEachDifferenceOfDialect() throws IOException {
    String manual = Files.readString(Path.of("docs/values.md"));
    ScalarGenerator.LINES.stream()
        .map(line -> line.get(0).difference())
        .filter(difference -> !difference.isEmpty())
        .forEach(name -> assertThat(manual, containsStringIgnoringCase("| " + name + " |")));
  }

  /** A database that sorts by code point, and knows the case of letters outside ASCII. */
  private static Connection withUnicodeLetters(PostgresServer server) throws SQLException {
    try (Connection first = server.connect();
        Statement statement = first.createStatement()) {
      statement.execute("CREATE DATABASE letters TEMPLATE template0 LC_CTYPE 'C.UTF-8'");
    }
    return DriverManager.getConnection(
        server.url().replaceFirst("postgres$", "letters"), PostgresServer.USER, server.password());
  }
}

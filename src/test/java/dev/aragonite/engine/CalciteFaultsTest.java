package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import com.google.common.base.Throwables;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.testing.CalciteVersions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Shows on stock Calcite the faults that the rewrites and the engine work round. When a new Calcite
 * gives the right answer to all the rows of a workaround, that workaround can go.
 */
class CalciteFaultsTest {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvFileSource(resources = "calcite-faults.csv", delimiter = ';', quoteCharacter = '"')
  void stockIsWrongWhereWeAreRight(String workaround, String sql, String right, String stock) {
    assertThat(outcome(Shop.ARAGONITE + Shop.STOCK_TYPES, sql), matchesPattern(pattern(right)));
    // An older Calcite has other faults.
    CalciteVersions.since("1.42");
    assertThat(
        "Calcite has changed: see whether " + workaround + " is still needed",
        outcome(Shop.CALCITE, sql),
        allOf(matchesPattern(pattern(stock)), not(matchesPattern(pattern(right)))));
  }

  /** Rows must be the same; an error must hold the given words. */
  private static String pattern(String expected) {
    return expected.startsWith("error: ")
        ? "(?s)error: .*" + Pattern.quote(expected.substring("error: ".length())) + ".*"
        : Pattern.quote(expected);
  }

  private static String outcome(String url, String sql) {
    try (Connection connection = Shop.connect(url)) {
      return Shop.rows(connection, sql.translateEscapes()).toString();
    } catch (SQLException | RuntimeException | AssertionError | LinkageError failure) {
      return "error: " + Throwables.getRootCause(failure);
    }
  }
}

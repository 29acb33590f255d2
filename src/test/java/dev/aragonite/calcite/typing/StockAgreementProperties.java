package dev.aragonite.calcite.typing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.aragonite.calcite.compat.CalciteVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.junit.jupiter.api.Test;

/** On generated calls, we accept, type and compute what stock Calcite does. */
class StockAgreementProperties {
  private static final long SEED = 20_240_229;

  /** The differences that docs/functions.md lists, as far as these calls meet them. */
  private static boolean isStocksMistake(String call, String difference) {
    return difference.contains("have no common type")
        || (call.matches("(?i)(floor|ceil)\\(interval.*") && difference.startsWith("value"))
        || (call.matches("(LISTAGG|STRING_AGG|GROUP_CONCAT|[LR]PAD).*")
            && difference.matches("type (.*), not \\1 NOT NULL"))
        || (call.matches("(?i)json_(array|object)\\(.*")
            && difference.matches("value \\[.*\"(\\d+[-:]\\d\\d[-:]|[-+]\\d).* of .*, not .*"))
        || (!CalciteVersion.isAtLeast("1.41")
            && call.startsWith("coalesce(")
            && difference.matches("type (.*) NOT NULL, not \\1"))
        || (call.matches("[A-Z_]+\\(null.*") && difference.endsWith("not NULL"));
  }

  private static List<String> differences(StockComparison comparison, List<String> calls) {
    List<String> found = new ArrayList<>();
    for (String call : calls) {
      try {
        String difference = comparison.difference(call);
        if (difference != null && !isStocksMistake(call, difference)) {
          found.add(call + ": " + difference);
        }
      } catch (SqlParseException e) {
        // Some functions have a syntax of their own.
      }
    }
    return found;
  }

  @Test
  void onOperators() {
    CallGenerator generator = new CallGenerator(SEED);
    List<String> calls =
        CallGenerator.FORMS.stream()
            .flatMap(form -> Stream.generate(() -> generator.fill(form)).limit(10))
            .toList();
    StockComparison comparison =
        new StockComparison(SqlStdOperatorTable.instance(), SqlValidator.Config.DEFAULT);
    assertThat(differences(comparison, calls), is(empty()));
    assertThat(comparison.acceptedByBoth(), greaterThan(calls.size() / 4));
  }

  @Test
  void onTheFunctionsOfAllLibraries() {
    SqlOperatorTable table =
        SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
            SqlLibrary.expand(List.of(SqlLibrary.STANDARD, SqlLibrary.ALL)));
    CallGenerator generator = new CallGenerator(SEED);
    List<String> calls =
        CallGenerator.functionNames(table).stream()
            .flatMap(name -> Stream.generate(() -> generator.call(name)).limit(4))
            .toList();
    StockComparison comparison =
        new StockComparison(
            table, SqlValidator.Config.DEFAULT.withConformance(SqlConformanceEnum.LENIENT));
    assertThat(differences(comparison, calls), is(empty()));
    assertThat(comparison.acceptedByBoth(), greaterThan(calls.size() / 10));
  }
}

package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.assertVerdict;
import static dev.aragonite.constructs.DepotQueries.crossCheck;

import dev.aragonite.crosscheck.Verdict;
import dev.aragonite.testing.CalciteVersions;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformanceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ORACLE_12 | select 1 | BOTH_REFUSE
      ORACLE_12 | values 1 | BOTH_ACCEPT
      DEFAULT | select 1 | BOTH_ACCEPT
      ORACLE_12 | select s.id from staff s join orders o using (id) | BOTH_REFUSE
      PRESTO | select count(*) from staff s natural join orders o group by o.id | BOTH_REFUSE
      ORACLE_12 | select id, s.job from staff s join orders o using (id) where s.id = 1 | BOTH_ACCEPT
      DEFAULT | select s.id from staff s join orders o using (id) | BOTH_ACCEPT
      """)
  void decidesLikeCalcite(String conformance, String sql, Verdict verdict) throws SQLException {
    // Before, stock looks for a qualified common column in other clauses.
    CalciteVersions.since("1.42", sql.contains(" group by ") || sql.contains(" where "));
    try (Connection connection = Depot.connect("conformance=" + conformance)) {
      assertVerdict(crossCheck(connection).execute(sql), verdict);
    }
  }

  @Test
  void takesAnyValueOfColumnsThatSelectByDoesNotGroup() throws SQLException {
    CalciteVersions.since("1.42");
    try (Connection connection =
        Depot.connect("parserFactory=" + SqlBabelParserImpl.class.getName() + "#FACTORY")) {
      assertVerdict(
          crossCheck(connection)
              .execute("select job, sum(pay) by dept desc from staff where id in (1, 5)"),
          Verdict.BOTH_ACCEPT);
    }
  }
}

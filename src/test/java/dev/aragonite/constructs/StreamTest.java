package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.CONVERTER;
import static dev.aragonite.constructs.DepotQueries.assertRefusedLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertRows;
import static dev.aragonite.constructs.DepotQueries.assertRunsLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.converter;
import static dev.aragonite.constructs.DepotQueries.relOf;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.startsWith;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select stream product from live_orders where units > 4 order by at_time",
        "select stream floor(at_time to hour), count(*) from live_orders group by floor(at_time to hour)",
        "select stream o.id, s.job from live_orders o join staff s on o.id = s.id",
        "select stream id from live_orders union all select stream units from live_orders"
      })
  void runsLikeCalcite(String sql) throws SQLException {
    assertRunsLikeCalcite(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select stream product, count(*) from live_orders ^group by product^ | INVALID_STREAM
      select stream * from live_orders order by ^at_time desc^ | INVALID_STREAM
      select stream * from live_orders order by ^extract(hour from at_time)^ | INVALID_STREAM
      ^select stream * from orders^ | INVALID_STREAM
      select * from (select id from ^live_orders^) | WRONG_KIND_OF_TABLE
      select stream id from live_orders union all ^select units from orders^ | INVALID_STREAM
      """)
  void refusesLikeCalcite(String sql, ErrorClass error) throws SQLException {
    assertRefusedLikeCalcite(sql, error);
  }

  @Test
  void givesRowsBeforeTheStreamEnds() throws SQLException {
    assertRows("select stream id from endless where units > 5 limit 3", "1; 3; 1");
  }

  @Test
  void mapsToDelta() {
    assertThat(
        relOf(CONVERTER, "select stream id from live_orders"),
        startsWith("LogicalDelta\n  LogicalProject"));
  }

  @Test
  void leavesModalityOfEmbeddedQueryToTheQueryAroundIt() {
    assertThat(
        relOf(converter(Fixtures.VALIDATOR.withEmbeddedQuery(true)), "select id from live_orders"),
        startsWith("LogicalProject"));
  }
}

package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveOrdinalInOrderByAndGroupByTest {
  @Test
  void bindsPositions() {
    assertThat(
        analyze("select b + 1, count(*) from t group by 1 order by 2 desc"),
        hasPlan(
            """
            Sort [EXPR$1#6 DESC]
            +- Project [$f0#3 AS EXPR$0#5, $f1#4 AS EXPR$1#6]
               +- Aggregate [(b#2 + 1) AS $f0#3] [COUNT() AS $f1#4]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void reportsEveryBadPosition() {
    assertFailsAtCarets(
        "select a from t order by ^0^, ^3^",
        ErrorClass.ORDINAL_OUT_OF_RANGE,
        ErrorClass.ORDINAL_OUT_OF_RANGE);
  }
}

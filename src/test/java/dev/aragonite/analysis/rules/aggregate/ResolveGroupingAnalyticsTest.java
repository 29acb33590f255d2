package dev.aragonite.analysis.rules.aggregate;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveGroupingAnalyticsTest {
  @Test
  void writesOutTheSets() {
    assertThat(
        analyze("select a, b, grouping(b) as g, sum(a) as s from t group by rollup(a, b)"),
        hasPlan(
            """
            Project [a#3, b#4, $f2#5 AS g#7, $f3#6 AS s#8]
            +- Aggregate [a#1 AS a#3, b#2 AS b#4] SETS [{0, 1}, {0}, {}] [GROUPING(b#2) AS $f2#5, SUM(a#1) AS $f3#6]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void combinesConstructs() {
    assertThat(
        analyze("select count(*) from emp group by id, cube(name), grouping sets ((dept), ())"),
        hasPlan(
            """
            Project [$f3#8 AS EXPR$0#9]
            +- Aggregate [id#1 AS id#5, name#2 AS name#6, dept#3 AS dept#7] SETS [{0, 1, 2}, {0, 1}, {0, 2}, {0}] [COUNT() AS $f3#8]
               +- TableScan s.emp [id#1, name#2, dept#3, pay#4]
            """));
  }

  @Test
  void groupingTakesKeys() {
    assertFailsAtCarets("select grouping(^b^) from t group by a", ErrorClass.INVALID_GROUPING);
  }
}

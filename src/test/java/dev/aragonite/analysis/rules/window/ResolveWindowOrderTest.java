package dev.aragonite.analysis.rules.window;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveWindowOrderTest {
  @Test
  void ranksUpToTheCurrentRow() {
    assertThat(
        analyze("select rank() over (order by b) as r from t"),
        hasPlan(
            """
            Project [$w0#3 AS r#4]
            +- Window [RANK() OVER (ORDER BY b#2 RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS $w0#3]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void aRankNeedsAnOrder() {
    assertFailsAtCarets("select ^rank() over (partition by a)^ from t", ErrorClass.INVALID_WINDOW);
  }
}

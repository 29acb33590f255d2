package dev.aragonite.analysis.rules.window;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class WindowsSubstitutionTest {
  @Test
  void addsToANamedWindow() {
    assertThat(
        analyze("select rank() over (w order by b) as r from t window w as (partition by a)"),
        hasPlan(
            """
            Project [$w0#3 AS r#4]
            +- Window [RANK() OVER (PARTITION BY a#1 ORDER BY b#2 RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS $w0#3]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void anUnknownWindow() {
    assertFailsAtCarets("select sum(b) over ^w^ from t", ErrorClass.WINDOW_NOT_FOUND);
  }
}

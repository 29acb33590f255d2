package dev.aragonite.analysis.rules.window;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveWindowFrameTest {
  @Test
  void anOrderEndsTheFrameAtTheCurrentRow() {
    assertThat(
        analyze("select sum(a) over (order by b) as s from t"),
        hasPlan(
            """
            Project [$w0#3 AS s#4]
            +- Window [SUM(a#1) OVER (ORDER BY b#2 RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS $w0#3]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void checksOffsets() {
    assertFailsAtCarets(
        "select sum(id) over ^(order by name range 1 preceding)^ from emp",
        ErrorClass.INVALID_WINDOW);
  }
}

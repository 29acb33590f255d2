package dev.aragonite.analysis.rules.window;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ExtractWindowExpressionsTest {
  @Test
  void makesAnOperatorForEachPartitioningAndOrder() {
    assertThat(
        analyze("select a - min(a) over (), max(a) over (), count(*) over (partition by b) from t"),
        hasPlan(
            """
            Project [(a#1 - $w0#3) AS EXPR$0#6, $w1#4 AS EXPR$1#7, $w2#5 AS EXPR$2#8]
            +- Window [COUNT() OVER (PARTITION BY b#2 RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS $w2#5]
               +- Window [MIN(a#1) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS $w0#3, MAX(a#1) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS $w1#4]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void comesAfterTheAggregate() {
    assertThat(
        analyze("select sum(sum(b)) over () from t group by a"),
        hasPlan(
            """
            Project [$w0#4 AS EXPR$0#5]
            +- Window [SUM($f1#3) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS $w0#4]
               +- Aggregate [a#1] [SUM(b#2) AS $f1#3]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void notInWhere() {
    assertFailsAtCarets(
        "select a from t where ^rank() over (order by b)^ = 1", ErrorClass.MISPLACED_WINDOW);
  }
}

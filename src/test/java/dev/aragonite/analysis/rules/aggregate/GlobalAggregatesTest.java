package dev.aragonite.analysis.rules.aggregate;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class GlobalAggregatesTest {
  @Test
  void aggregatesAllRows() {
    assertThat(
        analyze("select max(a) - min(a) as spread from t"),
        hasPlan(
            """
            Project [($f0#3 - $f1#4) AS spread#5]
            +- Aggregate [] [MAX(a#1) AS $f0#3, MIN(a#1) AS $f1#4]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void aBareColumnBesideAnAggregate() {
    assertFailsAtCarets("select ^b^, max(a) from t", ErrorClass.NOT_GROUPED);
  }
}

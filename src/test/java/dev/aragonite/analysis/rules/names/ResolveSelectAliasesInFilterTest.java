package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveSelectAliasesInFilterTest {
  @Test
  void qualifyNeedsAWindowCall() {
    assertFailsAtCarets("select a from t qualify ^a = 1^", ErrorClass.INVALID_WINDOW);
  }

  @Test
  void anAliasOutsideAnAggregateAndTheColumnInside() {
    assertThat(
        analyze("select max(b) as b from t group by a having b > min(b)"),
        hasPlan(
            """
            Project [$f1#3 AS b#5]
            +- Filter ($f1#3 > $f2#4)
               +- Aggregate [a#1] [MAX(b#2) AS $f1#3, MIN(b#2) AS $f2#4]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void qualifySharesTheSelectListsWindow() {
    assertThat(
        analyze("select rank() over (order by b) as r from t qualify r = 1"),
        hasPlan(
            """
            Project [$w0#3 AS r#4]
            +- Filter ($w0#3 = CAST(1 AS BIGINT))
               +- Window [RANK() OVER (ORDER BY b#2 RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS $w0#3]
                  +- TableScan s.t [a#1, b#2]
            """));
  }
}

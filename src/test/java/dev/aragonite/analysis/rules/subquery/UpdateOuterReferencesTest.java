package dev.aragonite.analysis.rules.subquery;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class UpdateOuterReferencesTest {
  @Test
  void anAggregateOfOuterColumnsBelongsOutside() {
    assertThat(
        analyze("select a from t group by a having exists (select 1 from u where c < max(t.b))"),
        hasPlan(
            """
            Project [a#1]
            +- Filter EXISTS(subquery of #6 = $f1#3)
               +- Aggregate [a#1] [MAX(b#2) AS $f1#3]
               |  +- TableScan s.t [a#1, b#2]
               :- Project [1 AS EXPR$0#7]
                  +- Filter (c#5 < CAST(outer(MAX(b#2) AS $outer#6) AS BIGINT))
                     +- TableScan s.u [a#4, c#5]
            """));
  }

  @Test
  void whichMustBeAllowedThere() {
    assertFailsAtCarets(
        "select a from t where exists (select 1 from u where c < ^max(t.b)^)",
        ErrorClass.MISPLACED_AGGREGATE);
  }
}

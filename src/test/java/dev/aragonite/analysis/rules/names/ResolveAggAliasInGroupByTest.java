package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveAggAliasInGroupByTest {
  @Test
  void aKeyMayBeAnAlias() {
    assertThat(
        analyze("select a + 1 as k from t group by k"),
        hasPlan(
            """
            Project [$f0#3 AS k#4]
            +- Aggregate [(a#1 + 1) AS $f0#3] []
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void anInputColumnComesFirst() {
    assertThat(
        analyze("select a + 1 as a from t group by a"),
        hasPlan(
            """
            Project [(a#1 + 1) AS a#3]
            +- Aggregate [a#1] []
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void anAliasOfAnAggregate() {
    assertFailsAtCarets("select ^count(*)^ as n from t group by n", ErrorClass.MISPLACED_AGGREGATE);
  }
}

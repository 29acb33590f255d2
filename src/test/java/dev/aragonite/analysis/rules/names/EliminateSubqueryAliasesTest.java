package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import org.junit.jupiter.api.Test;

class EliminateSubqueryAliasesTest {
  @Test
  void leavesNoAliasNode() {
    assertThat(
        analyze("select y.a from (select x.a from t x) y"),
        hasPlan(
            """
            Project [a#1]
            +- Project [a#1]
               +- TableScan s.t [a#1, b#2]
            """));
  }
}

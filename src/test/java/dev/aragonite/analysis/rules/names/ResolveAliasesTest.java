package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import org.junit.jupiter.api.Test;

class ResolveAliasesTest {
  @Test
  void namesItemsAsWrittenOrByPosition() {
    assertThat(
        analyze("select A, b + 1, 2 as two, 3 from t"),
        hasPlan(
            """
            Project [A#1, (b#2 + 1) AS EXPR$1#3, 2 AS two#4, 3 AS EXPR$3#5]
            +- TableScan s.t [a#1, b#2]
            """));
  }
}

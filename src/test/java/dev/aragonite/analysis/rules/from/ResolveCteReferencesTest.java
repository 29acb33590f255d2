package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import org.junit.jupiter.api.Test;

class ResolveCteReferencesTest {
  @Test
  void eachUseGetsItsOwnIds() {
    assertThat(
        analyze("with c as (select a from t) select x.a, y.a from c x, c y"),
        hasPlan(
            """
            With c#3
            +- Project [a#1]
            |  +- TableScan s.t [a#1, b#2]
            +- Project [a#4, a#5]
               +- Join INNER
                  +- CteReference c#3 [a#4]
                  +- CteReference c#3 [a#5]
            """));
  }
}

package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class CoerceClauseTypesTest {
  @Test
  void typesAConditionAndALimit() {
    assertThat(
        analyze("select a from t where ? limit ?"),
        hasPlan(
            """
            Sort [] FETCH ?1
            +- Project [a#1]
               +- Filter ?0
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void aConditionIsBoolean() {
    assertFailsAtCarets("select a from t where ^b^", ErrorClass.CONDITION_NOT_BOOLEAN);
  }
}

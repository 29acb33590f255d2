package dev.aragonite.analysis.rules.check;

import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class CheckJoinsTest {
  @Test
  void aNameUsedTwice() {
    assertFailsAtCarets("select 1 from t x, u ^x^", ErrorClass.DUPLICATE_RELATION_NAME);
  }

  @Test
  void aLateralRightJoin() {
    assertFailsAtCarets(
        "select 1 from t right join lateral (select ^t.a^) x on true", ErrorClass.INVALID_JOIN);
  }
}

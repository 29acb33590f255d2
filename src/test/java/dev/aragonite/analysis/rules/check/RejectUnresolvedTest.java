package dev.aragonite.analysis.rules.check;

import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class RejectUnresolvedTest {
  @Test
  void aParameterWithoutAContext() {
    assertFailsAtCarets("select ^?^ from t", ErrorClass.UNTYPED_PARAMETER);
  }

  @Test
  void anErrorSilencesWhatDependsOnIt() {
    assertFailsAtCarets(
        "select x + 1 from (select ^nope^ + 1 as x from t) y where x > 1 order by x",
        ErrorClass.COLUMN_NOT_FOUND);
  }
}

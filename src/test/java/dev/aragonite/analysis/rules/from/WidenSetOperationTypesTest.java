package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class WidenSetOperationTypesTest {
  @Test
  void castsToTheCommonType() {
    assertThat(
        analyze("select a from t union all select c from u union all select null"),
        hasPlan(
            """
            Union ALL [a#7]
            +- Project [CAST(a#1 AS BIGINT) AS a#3]
            |  +- Project [a#1]
            |     +- TableScan s.t [a#1, b#2]
            +- Project [c#5]
            |  +- TableScan s.u [a#4, c#5]
            +- Project [null AS EXPR$0#6]
               +- OneRowRelation
            """));
  }

  @Test
  void countsColumns() {
    assertFailsAtCarets(
        "select a from t union ^select a, c from u^", ErrorClass.COLUMN_COUNT_MISMATCH);
  }

  @Test
  void needsACommonType() {
    assertFailsAtCarets(
        "select id from doc union select ^tags^ from doc", ErrorClass.INCOMPATIBLE_COLUMN_TYPES);
  }
}

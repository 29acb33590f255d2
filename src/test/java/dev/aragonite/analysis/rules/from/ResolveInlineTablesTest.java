package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveInlineTablesTest {
  @Test
  void doesNotMixTextWithNumbers() {
    assertFailsAtCarets("values ('a'), (^1^)", ErrorClass.INCOMPATIBLE_COLUMN_TYPES);
  }

  @Test
  void refusesDefaultOutsideAnInsert() {
    assertFailsAtCarets("values (1, 2), (3, ^default^)", ErrorClass.INVALID_CALL);
  }

  @Test
  void padsOnlyPlainLiterals() {
    assertThat(
        analyze("values ('a'), ('bc')").expressions().get(0).dataType().toString(), is("CHAR(2)"));
    assertThat(
        analyze("values ('a'), (upper('bc'))").expressions().get(0).dataType().toString(),
        is("CHAR(1)"));
  }

  @Test
  void givesEachColumnOneType() {
    assertThat(
        analyze("values (1, 'a'), (2.5, null)"),
        hasPlan(
            """
            Values [EXPR$0#1, EXPR$1#2] [[CAST(1 AS DECIMAL(11, 1)), 'a'], [CAST(2.5 AS DECIMAL(11, 1)), null]]
            """));
  }
}

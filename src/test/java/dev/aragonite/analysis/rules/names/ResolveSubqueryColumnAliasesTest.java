package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveSubqueryColumnAliasesTest {
  @Test
  void renamesByPosition() {
    assertThat(
        analyze("select p from (select a, b from t) x(p, q)"),
        hasPlan(
            """
            Project [p#3]
            +- Project [a#1 AS p#3, b#2 AS q#4]
               +- Project [a#1, b#2]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void countsTheNames() {
    assertFailsAtCarets("select p from (select a, b from t) ^x^(p)", ErrorClass.COLUMN_ALIAS_COUNT);
  }
}

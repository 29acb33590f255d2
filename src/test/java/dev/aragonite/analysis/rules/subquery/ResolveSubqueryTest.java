package dev.aragonite.analysis.rules.subquery;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveSubqueryTest {
  @Test
  void passesAnOuterColumnThroughEachLevel() {
    assertThat(
        analyze(
            "select a from t where exists (select 1 from u where c in (select pay from emp where id = t.b))"),
        hasPlan(
            """
            Project [a#1]
            +- Filter EXISTS(subquery of b#2)
               +- TableScan s.t [a#1, b#2]
               :- Project [1 AS EXPR$0#10]
                  +- Filter (c#4) IN(subquery of outer(b#2))
                     +- TableScan s.u [a#3, c#4]
                     :- Project [CAST(pay#8 AS BIGINT) AS pay#9]
                        +- Project [pay#8]
                           +- Filter (id#5 = outer(b#2))
                              +- TableScan s.emp [id#5, name#6, dept#7, pay#8]
            """));
  }

  @Test
  void aLateralJoinSeesItsLeftSide() {
    assertThat(
        analyze("select x.n from t, lateral (select t.a + c as n from u) x"),
        hasPlan(
            """
            Project [n#5]
            +- Join INNER LATERAL
               +- TableScan s.t [a#1, b#2]
               +- Project [(outer(a#1) + c#4) AS n#5]
                  +- TableScan s.u [a#3, c#4]
            """));
  }

  @Test
  void aPlainSubqueryDoesNot() {
    assertFailsAtCarets("select 1 from t, (select ^t.a^ from u) x", ErrorClass.TABLE_NOT_FOUND);
  }

  @Test
  void countsColumns() {
    assertFailsAtCarets("select ^(select a, c from u)^ from t", ErrorClass.COLUMN_COUNT_MISMATCH);
  }
}

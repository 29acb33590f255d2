package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class CTESubstitutionTest {
  @Test
  void anInnerNameShadowsAnOuterOneAndATable() {
    assertThat(
        analyze(
            "with t as (select 1 as x) select x from (with t as (select x + 1 as x from t) select x from t) y"),
        hasPlan(
            """
            With t#2
            +- Project [1 AS x#1]
            |  +- OneRowRelation
            +- Project [x#6]
               +- With t#5
                  +- Project [(x#3 + 1) AS x#4]
                  |  +- CteReference t#2 [x#3]
                  +- Project [x#6]
                     +- CteReference t#5 [x#6]
            """));
  }

  @Test
  void aDefinitionDoesNotSeeItself() {
    assertThat(
        analyze("with t as (select b from t) select b from t"),
        hasPlan(
            """
            With t#3
            +- Project [b#2]
            |  +- TableScan s.t [a#1, b#2]
            +- Project [b#4]
               +- CteReference t#3 [b#4]
            """));
  }

  @Test
  void aNameEndsWithItsClause() {
    assertFailsAtCarets(
        "select 1 from (with c as (select 1 as x) select x from c) y, ^c^",
        ErrorClass.TABLE_NOT_FOUND);
  }

  @Test
  void recursionNeedsASeed() {
    assertFailsAtCarets(
        "with recursive c as (^select 1 from c^) select 1 from t", ErrorClass.INVALID_RECURSION);
  }
}

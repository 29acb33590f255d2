package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.CalciteVersions;
import org.junit.jupiter.api.Test;

class ResolveReferencesTest {
  @Test
  void expandsStarsAndNestedFields() {
    assertThat(
        analyze("select d.info.*, *, info.city from doc d"),
        hasPlan(
            """
            Project [info#3.age AS age#4, info#3.city AS city#5, id#1, tags#2, info#3, info#3.city AS city#6]
            +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void anOuterJoinMakesColumnsNullable() {
    assertThat(
        analyze("select t.a is null as missing from u left join t on u.a = t.a"),
        hasPlan(
            """
            Project [(a#3 IS NULL) AS missing#5]
            +- Join LEFT [(a#1 = a#3)]
               +- TableScan s.u [a#1, c#2]
               +- TableScan s.t [a#3, b#4]
            """));
  }

  @Test
  void excludesAndReplacesColumnsOfAStar() {
    CalciteVersions.since("1.42");
    assertThat(
        analyze("select t.* replace (t.a + 1 as t.b), u.* exclude (a) from t, u").simpleString(),
        is("Project [a#1, (a#1 + 1) AS b#2, c#3]"));
    assertFailsAtCarets("select t.* replace (1 as ^u.a^) from t, u", ErrorClass.COLUMN_NOT_FOUND);
  }

  @Test
  void aStarNeedsAFromClause() {
    assertFailsAtCarets("select ^*^", ErrorClass.INVALID_STAR);
  }

  @Test
  void knowsFunctionsWithoutParentheses() {
    assertThat(
        analyze("select current_date from t"),
        hasPlan(
            """
            Project [CURRENT_DATE AS current_date#3]
            +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void reportsEveryBadName() {
    assertFailsAtCarets(
        "select ^nmae^, ^e.pya^, ^x.id^, ^dept^ from emp e, dept",
        ErrorClass.COLUMN_NOT_FOUND,
        ErrorClass.COLUMN_NOT_FOUND,
        ErrorClass.TABLE_NOT_FOUND,
        ErrorClass.AMBIGUOUS_COLUMN);
  }

  @Test
  void anAliasHidesTheTablesName() {
    assertFailsAtCarets("select ^t.a^ from t x", ErrorClass.TABLE_NOT_FOUND);
  }

  @Test
  void anUnknownField() {
    assertFailsAtCarets(
        "select ^info.height^, ^id.x^ from doc d",
        ErrorClass.FIELD_NOT_FOUND,
        ErrorClass.FIELD_NOT_FOUND);
  }
}

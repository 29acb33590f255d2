package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveMissingReferencesTest {
  @Test
  void sortsByAColumnThatWasNotSelected() {
    assertThat(
        analyze("select a from t order by b limit 2"),
        hasPlan(
            """
            Project [a#1]
            +- Sort [b#2] FETCH 2
               +- Project [a#1, b#2]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void anAliasComesFirstExceptInAnAggregate() {
    assertThat(
        analyze("select sum(b) as b from t group by a order by b + 1, min(b)"),
        hasPlan(
            """
            Project [b#5]
            +- Sort [$sort0#6, $f2#4]
               +- Project [$f1#3 AS b#5, ($f1#3 + 1) AS $sort0#6, $f2#4]
                  +- Aggregate [a#1] [SUM(b#2) AS $f1#3, MIN(b#2) AS $f2#4]
                     +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void computesARandomItemOnce() {
    assertThat(
        analyze("select rand() as r from t order by r + 1"),
        hasPlan(
            """
            Project [r#3]
            +- Sort [$sort0#4]
               +- Project [r#3, (r#3 + 1) AS $sort0#4]
                  +- Extend [RAND() AS r#3]
                     +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void distinctMaySortByWhatItSelects() {
    assertThat(
        analyze("select distinct t.a from t order by -t.a"),
        hasPlan(
            """
            Sort [(- a#1)]
            +- Distinct
               +- Project [a#1]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void distinctMayNotSortByMore() {
    assertFailsAtCarets("select distinct a from t order by ^b^", ErrorClass.ORDER_BY_NOT_SELECTED);
  }

  @Test
  void aSubqueryHidesItsInput() {
    assertFailsAtCarets(
        "select a from (select a from t) x order by ^b^", ErrorClass.COLUMN_NOT_FOUND);
  }
}

package dev.aragonite.analysis.rules.aggregate;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveAggregateFunctionsTest {
  @Test
  void findsAKeyInsideAFlattenedChain() {
    assertThat(
        analyze("select (a > 1 or b > 1) or count(*) > 1 as x from t group by a > 1 or b > 1")
            .simpleString(),
        is("Project [($f0#1 OR ($f1#2 > CAST(1 AS BIGINT))) AS x#3]"));
  }

  @Test
  void computesEachCallOnce() {
    assertThat(
        analyze(
            "select a + 1 as k, sum(b) as s from t group by a + 1 having sum(b) > 1 order by count(*)"),
        hasPlan(
            """
            Project [k#6, s#7]
            +- Sort [$f2#5]
               +- Project [$f0#3 AS k#6, $f1#4 AS s#7, $f2#5]
                  +- Filter ($f1#4 > 1)
                     +- Aggregate [(a#1 + 1) AS $f0#3] [SUM(b#2) AS $f1#4, COUNT() AS $f2#5]
                        +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void reportsEachUngroupedColumn() {
    assertFailsAtCarets(
        "select ^b^ from t group by a + 1 having ^a^ > 1",
        ErrorClass.NOT_GROUPED,
        ErrorClass.NOT_GROUPED);
  }

  @Test
  void anUngroupedOuterReference() {
    assertFailsAtCarets(
        "select (select 1 from u where c = ^t.b^) from t group by a", ErrorClass.NOT_GROUPED);
  }

  @Test
  void aggregatesDoNotNest() {
    assertFailsAtCarets(
        "select max(^count(*)^) from t where ^min(a)^ > 1",
        ErrorClass.MISPLACED_AGGREGATE,
        ErrorClass.MISPLACED_AGGREGATE);
  }
}

package dev.aragonite.analysis.rules.aggregate;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.PlanMatchers;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ResolvePivotTest {
  @Test
  void filtersEachAggregateForEachValue() {
    assertThat(
        Fixtures.analyze(
            "select * from (select name, dept, pay from emp) pivot (sum(pay) as s for dept in (1, 2 as two))"),
        hasPlan(
            """
            Project [name#2, 1_s#7, two_s#8]
            +- Project [name#2, $f1#5 AS 1_s#7, $f2#6 AS two_s#8]
               +- Aggregate [name#2] [SUM(pay#4, FILTER ((dept#3 = 1) IS TRUE)) AS $f1#5, SUM(pay#4, FILTER ((dept#3 = 2) IS TRUE)) AS $f2#6]
                  +- Project [name#2, dept#3, pay#4]
                     +- TableScan s.emp [id#1, name#2, dept#3, pay#4]
            """));
  }

  @Test
  void makesACountOfNoRowsNullForSpark() {
    assertThat(
        SparkFixtures.analyze("select * from t pivot (count(*) for b in (1))"),
        hasPlan(
            """
            Project [a#1, 1#4]
            +- Project [a#1, CASE WHEN ($f1#3 > CAST(0 AS BIGINT)) THEN $f1#3 ELSE null END AS 1#4]
               +- Aggregate [a#1] [COUNT(FILTER ((b#2 = 1) IS TRUE)) AS $f1#3]
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void takesAggregates() {
    SparkFixtures.assertFailsAtCarets(
        "select * from t pivot (^abs(a)^ for b in (1))", ErrorClass.INVALID_PIVOT);
  }

  @Test
  void takesAValueForEachAxis() {
    SparkFixtures.assertFailsAtCarets(
        "select * from t pivot (count(*) for (a, b) in (^1^))", ErrorClass.COLUMN_COUNT_MISMATCH);
  }

  @Test
  void refusesAStarOverARepeatedName() {
    PlanMatchers.assertFailsAtCarets(
        "select ^*^ from t pivot (count(*) for b in (1, 1))", ErrorClass.AMBIGUOUS_COLUMN);
  }
}

package dev.aragonite.analysis.rules.aggregate;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class GroupingIdTest {
  @Test
  void givesGroupingIdAllTheKeys() {
    assertThat(
        SparkFixtures.analyze("select grouping_id() as g from t group by cube(a, b)"),
        hasPlan(
            """
            Project [$f2#5 AS g#6]
            +- Aggregate [a#1 AS a#3, b#2 AS b#4] SETS [{0, 1}, {0}, {1}, {}] [GROUPING(a#1, b#2) AS $f2#5]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void needsAGroupBy() {
    SparkFixtures.assertFailsAtCarets("select ^grouping_id()^ from t", ErrorClass.INVALID_GROUPING);
  }
}

package dev.aragonite.analysis.rules.generator;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ExtractGeneratorTest {
  @Test
  void movesAGeneratorUnderTheSelectList() {
    assertThat(
        SparkFixtures.analyze("select id, explode(tags) as tag from doc"),
        hasPlan(
            """
            Project [id#1, tag#4 AS tag#5]
            +- Generate explode(tags#2) [tag#4]
               +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void generatesAboveTheAggregateAndBelowTheWindows() {
    assertThat(
        SparkFixtures.analyze(
            "select explode(array(min(b), a)), count(*) over () as n from t group by a"),
        hasPlan(
            """
            Project [col#4, $w0#5 AS n#6]
            +- Window [COUNT() OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS $w0#5]
               +- Generate explode(array($f1#3, a#1)) [col#4]
                  +- Aggregate [a#1] [MIN(b#2) AS $f1#3]
                     +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void needsItsOperandGrouped() {
    SparkFixtures.assertFailsAtCarets(
        "select explode(^tags^), count(*) from doc", ErrorClass.NOT_GROUPED);
  }
}

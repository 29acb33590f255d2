package dev.aragonite.analysis.rules.window;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class TimeWindowingTest {
  @Test
  void expandsUnderTheAggregateAndSharesTheColumn() {
    assertThat(
        SparkFixtures.analyze(
            "select \"window\"(ts, '2 seconds', '1 second'), count(*) as n from visit group by \"window\"(ts, '2 seconds', '1 second')"),
        hasPlan(
            """
            Project [window#4 AS window#6, $f1#5 AS n#7]
            +- Aggregate [window#4] [COUNT() AS $f1#5]
               +- Filter (ts#2 < window#4.end)
                  +- TimeWindowColumn [WindowBounds(Grid[size=2000, slide=1000, offset=0], ts#2, $earlier#3) AS window#4]
                     +- Expand [$earlier#3] [[0], [1000]]
                        +- TableScan s.visit [who#1, ts#2]
            """));
  }

  @Test
  void takesADurationOfFixedLength() {
    SparkFixtures.assertFailsAtCarets(
        "select \"window\"(ts, ^'1 month'^) from visit", ErrorClass.INVALID_CALL);
  }

  @Test
  void slidesNoFurtherThanItsSize() {
    SparkFixtures.assertFailsAtCarets(
        "select ^\"window\"(ts, '1 hour', '2 hours')^ from visit", ErrorClass.INVALID_CALL);
  }

  @Test
  void limitsHowManyWindowsOverlap() {
    SparkFixtures.assertFailsAtCarets(
        "select ^\"window\"(ts, '1 week', '1 second')^ from visit", ErrorClass.LIMIT_EXCEEDED);
  }
}

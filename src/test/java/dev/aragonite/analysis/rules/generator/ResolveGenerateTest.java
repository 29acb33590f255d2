package dev.aragonite.analysis.rules.generator;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ResolveGenerateTest {
  @Test
  void givesTheGeneratorsOwnColumns() {
    assertThat(
        SparkFixtures.analyze("select posexplode_outer(tags) from doc"),
        hasPlan(
            """
            Project [pos#4, col#5]
            +- Generate posexplode_outer(tags#2) [pos#4, col#5]
               +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void stacksValuesIntoColumns() {
    assertThat(
        SparkFixtures.analyze("select stack(2, a, 'x', c) from u"),
        hasPlan(
            """
            Project [col0#3, col1#4]
            +- Generate stack(2, CAST(a#1 AS BIGINT), 'x', c#2) [col0#3, col1#4]
               +- TableScan s.u [a#1, c#2]
            """));
  }

  @Test
  void takesACollectionAndSilencesWhatFollows() {
    SparkFixtures.assertFailsAtCarets(
        "select col + 1 from (select ^explode(id)^ from doc)", ErrorClass.NO_MATCHING_SIGNATURE);
  }

  @Test
  void needsANameForEachColumn() {
    SparkFixtures.assertFailsAtCarets(
        "select ^posexplode(tags)^ as p from doc", ErrorClass.COLUMN_ALIAS_COUNT);
  }

  @Test
  void stacksAConstantNumberOfRows() {
    SparkFixtures.assertFailsAtCarets("select ^stack(a, 1)^ from t", ErrorClass.INVALID_CALL);
  }

  @Test
  void stacksNoStringUnderANumber() {
    SparkFixtures.assertFailsAtCarets(
        "select stack(2, 1, ^'x'^)", ErrorClass.INCOMPATIBLE_COLUMN_TYPES);
  }
}

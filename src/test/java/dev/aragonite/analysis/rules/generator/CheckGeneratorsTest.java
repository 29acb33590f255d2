package dev.aragonite.analysis.rules.generator;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class CheckGeneratorsTest {
  @Test
  void refusesOneInAnExpression() {
    SparkFixtures.assertFailsAtCarets(
        "select ^explode(tags)^ || 'x' from doc", ErrorClass.MISPLACED_GENERATOR);
  }

  @Test
  void refusesOneInAnother() {
    SparkFixtures.assertFailsAtCarets(
        "select explode(^explode(tags)^) from doc", ErrorClass.MISPLACED_GENERATOR);
  }

  @Test
  void refusesOneInOrderBy() {
    SparkFixtures.assertFailsAtCarets(
        "select id from doc order by ^explode(tags)^", ErrorClass.MISPLACED_GENERATOR);
  }
}

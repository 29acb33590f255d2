package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ResolveCollectionFunctionsTest {
  @Test
  void typesTheCallAndChainsConcat() {
    assertThat(
        SparkFixtures.analyze("select concat(element_at(tags, 1), 'a', 'b') as r from doc"),
        hasPlan(
            """
            Project [(element_at(tags#2, 1) || ('a' || 'b')) AS r#4]
            +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void takesAWholeNumberAsAPosition() {
    SparkFixtures.assertFailsAtCarets(
        "select ^element_at(tags, 'x')^ from doc", ErrorClass.NO_MATCHING_SIGNATURE);
  }
}

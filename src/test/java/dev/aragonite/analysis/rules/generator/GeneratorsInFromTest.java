package dev.aragonite.analysis.rules.generator;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class GeneratorsInFromTest {
  @Test
  void selectsTheGeneratorFromOneRow() {
    assertThat(
        SparkFixtures.analyze("select g.col from doc, lateral table(explode(tags)) g"),
        hasPlan(
            """
            Project [col#4]
            +- Join INNER LATERAL
               +- TableScan s.doc [id#1, tags#2, info#3]
               +- Project [col#4]
                  +- Generate explode(outer(tags#2)) [col#4]
                     +- OneRowRelation
            """));
  }
}

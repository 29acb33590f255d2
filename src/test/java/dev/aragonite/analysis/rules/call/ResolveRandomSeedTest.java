package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ResolveRandomSeedTest {
  @Test
  void givesEachCallAStream() {
    assertThat(
        SparkFixtures.analyze("select rand() as x, rand(7) as y, rand_integer(6) as z from t"),
        hasPlan(
            """
            Project [random[0](null, null) AS x#3, random[1](7, null) AS y#4, random[2](null, 6) AS z#5]
            +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void leavesCalcitesFunctionInCalcitesProfile() {
    assertThat(
        Fixtures.analyze("select rand() as x from t"),
        hasPlan(
            """
            Project [RAND() AS x#3]
            +- TableScan s.t [a#1, b#2]
            """));
  }
}

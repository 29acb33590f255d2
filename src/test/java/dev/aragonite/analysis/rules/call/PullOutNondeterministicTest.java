package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.testing.Fixtures;
import org.junit.jupiter.api.Test;

class PullOutNondeterministicTest {
  @Test
  void computesASortKeyBelow() {
    assertThat(
        Fixtures.analyze("select a from t order by rand()"),
        hasPlan(
            """
            Project [a#1]
            +- Sort [$random0#3]
               +- Extend [RAND() AS $random0#3]
                  +- Project [a#1]
                     +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void computesARepeatedOperandOnce() {
    assertThat(
        Fixtures.analyze("select nullif(rand_integer(3), 0) as x from t"),
        hasPlan(
            """
            Project [NULLIF($random0#3, 0) AS x#4]
            +- Extend [RAND_INTEGER(3) AS $random0#3]
               +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void computesTheOperandOfASimpleCaseOnce() {
    assertThat(
        Fixtures.analyze(
            "select case rand_integer(2) when 0 then a when 1 then a + 1 end as x from t"),
        hasPlan(
            """
            Project [CASE WHEN ($random0#3 = 0) THEN a#1 WHEN ($random0#3 = 1) THEN (a#1 + 1) ELSE null END AS x#4]
            +- Extend [RAND_INTEGER(2) AS $random0#3]
               +- TableScan s.t [a#1, b#2]
            """));
  }
}

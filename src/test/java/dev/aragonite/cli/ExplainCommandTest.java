package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.stringContainsInOrder;

import org.junit.jupiter.api.Test;

class ExplainCommandTest {
  @Test
  void printsThePlanAtEachStage() {
    assertThat(
        Run.of("explain", "--physical", "select r_name from region").output(),
        stringContainsInOrder(
            "== Unresolved plan ==",
            "'r_name",
            "== Resolved plan ==",
            "r_name#",
            "== RelNodes ==",
            "LogicalProject",
            "== Optimized plan ==",
            "Enumerable"));
  }
}

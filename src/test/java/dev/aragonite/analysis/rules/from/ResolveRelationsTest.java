package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveRelationsTest {
  @Test
  void bindsATableAndAView() {
    assertThat(
        analyze("select e.pay from emp e join rich r on e.id = r.id"),
        hasPlan(
            """
            Project [pay#4]
            +- Join INNER [(id#1 = id#5)]
               +- TableScan s.emp [id#1, name#2, dept#3, pay#4]
               +- View s.rich [id#5, name#6]
            """));
  }

  @Test
  void reportsEachUnknownTableAndNothingThatFollows() {
    assertFailsAtCarets(
        "select x.a, nosuch from ^tt^ x, ^s.uu^",
        ErrorClass.TABLE_NOT_FOUND,
        ErrorClass.TABLE_NOT_FOUND);
  }
}

package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import org.junit.jupiter.api.Test;

class ResolveNaturalAndUsingJoinTest {
  @Test
  void theMergedKeyIsKnownInAGroupOfBothSides() {
    assertThat(
        analyze("select a from t full join u using (a) group by t.a, u.a").simpleString(),
        is("Project [COALESCE(a#1, a#2) AS a#3]"));
    assertFailsAtCarets(
        "select ^a^ from t full join u using (a) group by t.a", ErrorClass.NOT_GROUPED);
  }

  @Test
  void aLeftJoinsKeyIsTheLeftOne() {
    assertThat(
        analyze("select * from t left join u using (a)"),
        hasPlan(
            """
            Project [a#1, b#2, c#4]
            +- MergedKeys [a#1]
               +- Join LEFT [(a#1 = a#3)]
                  +- TableScan s.t [a#1, b#2]
                  +- TableScan s.u [a#3, c#4]
            """));
  }

  @Test
  void aChainJoinsToTheMergedKey() {
    assertThat(
        analyze("select a from t natural full join u join t v using (a)"),
        hasPlan(
            """
            Project [a#6]
            +- MergedKeys [a#6]
               +- Join INNER [(a#5 = a#6)]
                  +- MergedKeys [COALESCE(a#1, a#3) AS a#5]
                  |  +- Join FULL [(a#1 = a#3)]
                  |     +- TableScan s.t [a#1, b#2]
                  |     +- TableScan s.u [a#3, c#4]
                  +- TableScan s.t [a#6, b#7]
            """));
  }

  @Test
  void aKeyMustBeOnBothSides() {
    assertFailsAtCarets("select 1 from t join u using (^b^)", ErrorClass.COLUMN_NOT_FOUND);
  }
}

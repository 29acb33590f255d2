package dev.aragonite.analysis.rules.aggregate;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ResolveUnpivotTest {
  @Test
  void expandsEachRowForEachColumn() {
    assertThat(
        Fixtures.analyze("select * from emp unpivot (v for k in (dept as 'd', pay as 'p'))"),
        hasPlan(
            """
            Project [id#1, name#2, k#5, v#7]
            +- Project [id#1, name#2, k#5, CAST(v#6 AS INTEGER) AS v#7]
               +- Filter (v#6 IS NOT NULL)
                  +- Expand [k#5, v#6] [['d', dept#3], ['p', pay#4]]
                     +- TableScan s.emp [id#1, name#2, dept#3, pay#4]
            """));
  }

  @Test
  void needsOneTypeForAMeasure() {
    SparkFixtures.assertFailsAtCarets(
        "select * from emp unpivot (v for k in (pay, ^name^))",
        ErrorClass.INCOMPATIBLE_COLUMN_TYPES);
  }
}

package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import org.junit.jupiter.api.Test;

class ResolveRecursiveCteTest {
  @Test
  void widensToTheStepsTypes() {
    assertThat(
        analyze("with recursive c(n) as (select 1 union all select u.c from c, u) select n from c"),
        hasPlan(
            """
            With c#4
            +- RecursiveUnion ALL [n#8]
            |  +- Project [CAST(n#2 AS BIGINT) AS n#3]
            |  |  +- Project [EXPR$0#1 AS n#2]
            |  |     +- Project [1 AS EXPR$0#1]
            |  |        +- OneRowRelation
            |  +- Project [c#7]
            |     +- Join INNER
            |        +- CteReference c#4 [n#5]
            |        +- TableScan s.u [a#6, c#7]
            +- Project [n#9]
               +- CteReference c#4 [n#9]
            """));
  }

  @Test
  void aGrowingStringLosesItsLimit() {
    assertThat(
        analyze(
            "with recursive c(s) as (select 'a' union all select s || 'a' from c) select s from c"),
        hasPlan(
            """
            With c#4
            +- RecursiveUnion ALL [s#7]
            |  +- Project [CAST(s#2 AS VARCHAR) AS s#3]
            |  |  +- Project [EXPR$0#1 AS s#2]
            |  |     +- Project ['a' AS EXPR$0#1]
            |  |        +- OneRowRelation
            |  +- Project [(s#5 || 'a') AS EXPR$0#6]
            |     +- CteReference c#4 [s#5]
            +- Project [s#8]
               +- CteReference c#4 [s#8]
            """));
  }
}

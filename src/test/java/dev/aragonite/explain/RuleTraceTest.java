package dev.aragonite.explain;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.Fixtures;
import org.junit.jupiter.api.Test;

class RuleTraceTest {
  @Test
  void showsEachChangeAsADiffWithStableIds() {
    RuleTrace trace = new RuleTrace();
    Fixtures.converter().toBuilder()
        .listener(trace)
        .build()
        .analyze(Fixtures.parse("select b as x from t"));
    assertThat(
        trace.toString(),
        is(
            """
        ResolveRelations (Resolution)
        - 'UnresolvedRelation t
        + TableScan s.t [a#1, b#2]

        ResolveReferences (Resolution)
        - 'Project ['b AS x#3]
        + Project [b#2 AS x#3]
          +- TableScan s.t [a#1, b#2]
        """));
  }
}

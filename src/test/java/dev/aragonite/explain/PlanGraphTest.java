package dev.aragonite.explain;

import static dev.aragonite.testing.Fixtures.analyze;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

class PlanGraphTest {
  @Test
  void drawsASharedDefinitionOnce() {
    assertThat(
        PlanGraph.of(analyze("with c as (select a from t) select 1 x from c p, c q")).toDot(),
        is(
            """
        digraph {
          rankdir=BT;
          node [shape=box];
          n0 [label="TableScan s.t"];
          n1 [label="Project [a]"];
          n2 [label="CteReference c"];
          n3 [label="CteReference c"];
          n4 [label="Join INNER"];
          n5 [label="Project [1 AS x]"];
          n0 -> n1;
          n1 -> n2;
          n1 -> n3;
          n2 -> n4;
          n3 -> n4;
          n4 -> n5;
        }
        """));
  }

  @Test
  void aUsersTextStaysText() {
    Graph graph = new Graph(true);
    graph.node("\"]; a -> b\n<b>%%{init}\\N");
    assertThat(graph.toDot(), containsString("n0 [label=\"\\\"]; a -> b\\n<b>%%{init}\\\\N\"];"));
    assertThat(
        graph.toMermaid(),
        containsString("n0[\"#34;]; a -#62; b#10;#60;b#62;#37;#37;{init}#92;N\"]"));
  }
}

package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

/** {@code lineage} across statements. */
class PipelineTest {
  private static final String SCRIPT =
      """
      update nation set n_comment = (select max(r_name) from region) where n_name > 'B';
      update supplier set s_comment = (select upper(n_comment) from nation where n_nationkey = s_nationkey);
      select s_comment as note from supplier;
      """;

  @Test
  void aLineSaysWhatItWritesAndWhereItIs() {
    String[] lines = Run.of("lineage", "--format", "json", SCRIPT).output().split("\n", -1);
    assertThat(lines[1], endsWith("\"output\":\"tpch.supplier\",\"file\":\"<sql>\",\"line\":2}"));
    assertThat(lines[2], endsWith("\"output\":null,\"file\":\"<sql>\",\"line\":3}"));
  }

  @Test
  void aConditionOnlyChoosesTheValue() {
    assertThat(
        Run.of(
                "lineage",
                "select case when n_regionkey = 1 then n_name else n_comment end as a, case n_nationkey when n_regionkey then n_name end as b from nation")
            .output(),
        is(
            """
            a <- tpch.nation.n_comment, tpch.nation.n_name
              conditional: tpch.nation.n_regionkey
            b <- tpch.nation.n_name
              conditional: tpch.nation.n_nationkey, tpch.nation.n_regionkey
            """));
  }

  @Test
  void upstreamGivesThePathOfTheValueFirst() {
    assertThat(
        Run.of("lineage", "--upstream", "Supplier.S_COMMENT", SCRIPT).output(),
        is(
            """
            tpch.supplier.s_comment <- tpch.nation.n_comment (transformation; <sql>:2)
            tpch.nation.n_comment <- tpch.region.r_name (aggregation; <sql>:1)
            tpch.supplier.s_comment <- tpch.nation.n_nationkey (filter; <sql>:2)
            tpch.supplier.s_comment <- tpch.supplier.s_nationkey (filter; <sql>:2)
            tpch.nation.(rows) <- tpch.nation.n_name (filter; <sql>:1)
            """));
  }

  @Test
  void downstreamFollowsAFilterToTheReadersOfItsTable() {
    assertThat(
        Run.of("lineage", "--downstream", "nation.n_name", SCRIPT).output(),
        is(
            """
            tpch.nation.(rows) <- tpch.nation.n_name (filter; <sql>:1)
            tpch.supplier.s_comment <- tpch.nation.n_comment (transformation; <sql>:2)
            tpch.supplier.s_comment <- tpch.nation.n_nationkey (filter; <sql>:2)
            <sql>:3.note <- tpch.supplier.s_comment (identity; <sql>:3)
            """));
  }

  @Test
  void aViewIsAStep() {
    assertThat(
        Run.of(
                "lineage",
                "--schema",
                "model/shop.sql",
                "--downstream",
                "orders.total",
                "select spent from spending")
            .output(),
        endsWith("spending.spent (identity; <sql>:1)\n"));
  }

  @Test
  void severalStatementsAreOneGraph() {
    String graph = Run.of("lineage", "--format", "mermaid", SCRIPT).output();
    assertThat(
        graph
            .lines()
            .filter(line -> line.contains("n_comment") || line.startsWith("flowchart"))
            .count(),
        is(2L));
  }

  @Test
  void anUnknownColumnIsMisuse() {
    assertThat(
        Run.of("lineage", "--upstream", "nation.n_coment", SCRIPT).misuse(),
        containsString("Did you mean 'nation.n_comment'?"));
  }
}

package dev.aragonite.calcite;

import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.calcite.map.NodeMapper;
import dev.aragonite.calcite.map.OperatorInputs;
import dev.aragonite.calcite.map.RelMapper;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.testing.Fixtures;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a host can set on the converter's builder. */
class HostHooksTest {
  private final QueryConverter.Builder builder = Fixtures.builder(Fixtures.schema());

  private AnalyzedQuery analyze(String sql) {
    return builder.build().analyze(Fixtures.parse(sql));
  }

  private String plan(String sql) {
    return RelOptUtil.toString(analyze(sql).toRel(Fixtures.cluster()).rel);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select * from t                                | b
          table t                                        | b
          select x.*, a from t x                         | b a
          select * from t x(only_one)                    | only_one
          select * from t natural join u                 | b c
          select * from t join u using (a)               | a b c
          select * from t cross join u                   | b c
          select * from (select a, b from t)             | a b
          """)
  void systemColumnsAreReachedOnlyByName(String sql, String columns) {
    builder.systemColumns((table, column) -> column.equals("a"));
    assertThat(String.join(" ", analyze(sql).rowType().getFieldNames()), is(columns));
  }

  @Test
  void insertFillsASystemColumnOnlyByName() {
    builder.systemColumns((table, column) -> column.equals("a"));
    assertThat(plan("insert into u select c from u"), containsString("a=[null:INTEGER], c=[$0]"));
    assertThat(
        plan("insert into u (a) select b from t"), containsString("a=[$0], c=[null:BIGINT]"));
    assertThat(
        plan("merge into u using t on false when not matched then insert values (b)"),
        containsString("a=[null:INTEGER], c=[CAST($1):BIGINT]"));
  }

  @Test
  void theHostLabelsUnnamedColumns() {
    builder.columnLabels(
        item -> item.getKind() == SqlKind.LITERAL ? null : item.getKind().lowerName);
    assertThat(
        analyze("select a, b + 1, -b as x, 7, t.* from t order by plus").rowType().getFieldNames(),
        contains("a", "plus", "x", "EXPR$3", "a0", "b"));
  }

  @Test
  void theHostTypesParameters() {
    builder.parameterTypes(
        index -> index == 1 ? null : Fixtures.FACTORY.createSqlType(SqlTypeName.DOUBLE));
    String sql = "select ? from t where b = ? and exists (select 1 from u where u.a < ?) limit ?";
    assertThat(
        analyze(sql).parameterRowType().toString(),
        is("RecordType(DOUBLE ?0, INTEGER ?1, DOUBLE ?2, INTEGER ?3)"));
    assertThat(plan("insert into u (a) select ? from t"), containsString("CAST($0):INTEGER"));
  }

  @Test
  void errorsComeInTheHostsException() {
    builder
        .rewording(error -> error.withMessage("No " + error.errorClass()))
        .exceptions(e -> new IllegalArgumentException(e.diagnostics().get(0).message(), e));
    assertThat(
        assertThrows(IllegalArgumentException.class, () -> analyze("select z from t")).getMessage(),
        is("No COLUMN_NOT_FOUND"));
  }

  @Test
  void aMergeThatOnlyInsertsCanReadAnAntiJoin() {
    String merge = "merge into u using t on t.a = u.a ";
    String insert = "when not matched then insert values (t.a, t.b)";
    assertThat(plan(merge + insert), containsString("joinType=[left]"));
    builder.mergeThroughAntiJoin();
    assertThat(plan(merge + insert), containsString("joinType=[anti]"));
    assertThat(
        plan(merge + "when matched then update set c = 0 " + insert),
        containsString("joinType=[left]"));
  }

  @Test
  void operatorsCanBeLimitedToTheTable() {
    builder.operators(SqlOperatorTables.of(SqlStdOperatorTable.PLUS));
    assertThat(plan("select a * 2 from t"), containsString("*($0, 2)"));
    builder.onlyListedOperators();
    assertFailsAtCarets(
        builder.build(),
        "select ^a * 2^, (select ^trim('x')^) from t",
        ErrorClass.UNSUPPORTED_FEATURE,
        ErrorClass.UNSUPPORTED_FEATURE);
    assertThat(
        plan("select a + 1, cast(b as bigint) from t join u using (a) where b in (1, 2)"),
        startsWith("LogicalProject"));
  }

  @Test
  void aHostMapsALateralOperatorItself() {
    String sql = "select * from t, lateral (select c from u where u.a = t.b)";
    String standard = plan(sql);
    builder.mapper(
        new NodeMapper() {
          @Override
          public @Nullable RelNode operator(LogicalPlan operator, RelMapper mapper) {
            if (!(operator instanceof Join join)) {
              return null;
            }
            OperatorInputs left = mapper.inputsOf(join.left());
            RelNode right = left.lateral(join.right());
            return LogicalCorrelate.create(
                left.rel(),
                right,
                List.of(),
                left.variables().iterator().next(),
                left.correlatedColumns(),
                JoinRelType.LEFT);
          }
        });
    assertThat(standard, not(containsString("[left]")));
    assertThat(plan(sql), is(standard.replace("[inner]", "[left]")));
  }
}

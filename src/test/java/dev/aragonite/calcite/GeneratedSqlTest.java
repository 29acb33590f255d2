package dev.aragonite.calcite;

import static dev.aragonite.testing.Fixtures.analyze;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.analysis.Profile;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.SchemaPlus;
import org.junit.jupiter.api.Test;

/** The shapes that tools generate, and the limits past which they are refused. */
class GeneratedSqlTest {
  private static String repeated(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  private static RelNode convert(QueryConverter converter, String sql) {
    return converter.convert(Fixtures.parse(sql), Fixtures.cluster()).rel;
  }

  private static ErrorClass refusal(QueryConverter converter, String sql) {
    return assertThrows(AnalysisException.class, () -> convert(converter, sql))
        .diagnostics()
        .get(0)
        .errorClass();
  }

  private static QueryConverter withViews(int count, IntFunction<String> overPrevious) {
    SchemaPlus schema = Fixtures.schema();
    Fixtures.addView(schema, "v0", "select a from t");
    IntStream.range(0, count)
        .forEach(i -> Fixtures.addView(schema, "v" + (i + 1), overPrevious.apply(i)));
    return Fixtures.builder(schema)
        .executor(task -> new Thread(null, task, "deep", 64 << 20).start())
        .build();
  }

  @Test
  void aSharedCteIsOneRelNode() {
    RelNode join =
        convert(Fixtures.converter(), "with c as (select a from t) select 1 from c x, c y")
            .getInput(0);
    assertThat(join.getInput(0), sameInstance(join.getInput(1)));
  }

  @Test
  void aViewIsAnalysedAndMappedOnce() {
    RelNode join =
        convert(withViews(60, i -> "select x.a from v" + i + " x, v" + i + " y"), "table v60")
            .getInput(0)
            .getInput(0);
    assertThat(join.getInput(0), sameInstance(join.getInput(1)));
  }

  @Test
  void aChainOfUnionsIsOneOperator() {
    assertThat(
        convert(Fixtures.converter(), repeated(3000, " union all ", i -> "select " + i))
            .getInputs(),
        hasSize(3000));
  }

  @Test
  void aLongSumNeedsNoLargeStackAndDeepViewsConvertOnOne() {
    assertThat(
        analyze("select " + repeated(5000, " + ", i -> "a") + " from t").resolved(), is(true));
    assertThat(
        convert(withViews(900, i -> "select a from v" + i), "table v900")
            .getRowType()
            .getFieldNames(),
        contains("a"));
  }

  @Test
  void eachLimitIsANamedError() {
    assertThat(
        refusal(withViews(1000, i -> "select a from v" + i), "table v1000"),
        is(ErrorClass.LIMIT_EXCEEDED));
    assertThat(
        refusal(
            Fixtures.converter(),
            "select 1 from t group by cube(" + repeated(40, ", ", i -> "a + " + i) + ")"),
        is(ErrorClass.LIMIT_EXCEEDED));
  }

  @Test
  void aliasesThatDoubleAtEachLinkAreRefused() {
    QueryConverter spark = Fixtures.converter().toBuilder().profile(Profile.SPARK).build();
    String chain =
        "select a as x0, " + repeated(60, ", ", i -> "x" + i + " + x" + i + " as x" + (i + 1));
    assertThat(convert(spark, chain + " from t").getRowType().getFieldCount(), is(61));
    assertThat(refusal(spark, chain + " from t group by x60"), is(ErrorClass.LIMIT_EXCEEDED));
    assertThat(
        refusal(spark, chain + ", sum(x60) from t group by a"), is(ErrorClass.LIMIT_EXCEEDED));
  }

  @Test
  void whatAShortStatementMultipliesIsRefused() {
    String stars =
        repeated(40, "", i -> ", q" + (i + 1) + " as (select * from q" + i + " x, q" + i + " y)");
    String structs =
        repeated(40, "", i -> ", q" + (i + 1) + " as (select row(a, a) a from q" + i + ")");
    String recursion =
        "with recursive r(n) as (select 1.0 union all select n * 1.5 from r where n in (".repeat(9)
            + "select 1"
            + ")) select n from r".repeat(9);
    for (String sql :
        List.of(
            "with q0 as (table t)" + stars + " table q40",
            "with q0 as (table t)" + structs + " table q40",
            recursion,
            "select 1 from " + repeated(1002, ", ", i -> "t t" + i))) {
      assertThat(refusal(Fixtures.converter(), sql), is(ErrorClass.LIMIT_EXCEEDED));
    }
  }

  @Test
  void aCycleOfViewsIsAnError() {
    assertThat(
        refusal(withViews(2, i -> "select a from v" + (2 - i)), "table v1"),
        is(ErrorClass.RECURSIVE_VIEW));
  }
}

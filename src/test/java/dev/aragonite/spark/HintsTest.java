package dev.aragonite.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.sameInstance;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.SparkFixtures;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.hint.HintPredicates;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.Litmus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which RelNodes a hint reaches. */
class HintsTest {
  private static final HintStrategyTable STRATEGIES =
      HintStrategyTable.builder()
          .hintStrategy("hash", HintPredicates.JOIN)
          .hintStrategy("scan", HintPredicates.TABLE_SCAN)
          .hintStrategy(
              "memory",
              HintPredicates.or(
                  HintPredicates.AGGREGATE, HintPredicates.PROJECT, HintPredicates.SORT))
          .errorHandler(Litmus.IGNORE)
          .build();

  private static final SqlToRelConverter.Config CONFIG =
      SqlToRelConverter.config().withHintStrategyTable(STRATEGIES);

  private static final QueryConverter CONVERTER =
      Fixtures.converter().toBuilder().converterConfig(CONFIG).build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select /*+ hash(t, u), scan(size='9'), unknown */ b from t join u on t.a = u.a where b > 1",
        "select /*+ scan(all1) */ b from t /*+ scan(one), hash */, u /*+ scan(two) */",
        "select /*+ memory(1), scan */ b + 1 from (select /*+ memory(2) */ b from t) order by 1 limit 2",
        "select /*+ memory, scan */ a, max(b + 1) + 1 from t group by a",
        "select /*+ scan */ b from t where exists (select /*+ memory */ c from u) and a in (select a from u)",
        "select /*+ scan */ a from t union all select a from u",
        "select /*+ hash, scan */ * from (select a from t union select a from u) x, t"
      })
  void reachesTheNodesThatItDoesInCalcite(String sql) {
    Prepare.CatalogReader catalog = Fixtures.catalog(Fixtures.schema());
    SqlValidator validator =
        SqlValidatorUtil.newValidator(
            SqlStdOperatorTable.instance(), catalog, Fixtures.FACTORY, Fixtures.VALIDATOR);
    RelRoot stock =
        new SqlToRelConverter(
                null,
                validator,
                catalog,
                Fixtures.cluster(),
                StandardConvertletTable.INSTANCE,
                CONFIG
                    .withExpand(false)
                    .withRelBuilderConfigTransform(
                        builder -> builder.withBloat(-1).withPruneInputOfAggregate(false)))
            .convertQuery(Fixtures.parse(sql), true, true);
    RelRoot ours = CONVERTER.convert(Fixtures.parse(sql), Fixtures.cluster());
    assertThat(hintsOf(ours.rel), is(hintsOf(stock.rel)));
    assertThat(hintsOf(ours.rel), is(not(empty())));
  }

  @Test
  void sparksHintsNeedNoStrategies() {
    RelRoot root =
        SparkFixtures.converter()
            .convert(
                Fixtures.parse("select /*+ broadcast(u), coalesce(2), unknown */ b from t, u"),
                Fixtures.cluster());
    assertThat(
        hintsOf(root.rel),
        contains(
            "LogicalProject broadcast[u]{}@[]",
            "LogicalProject coalesce[2]{}@[]",
            "LogicalJoin broadcast[u]{}@[0]"));
    assertThat(root.hints, hasSize(2));
  }

  @Test
  void aSharedQueryStaysOneNode() {
    String sql = "with c as (select a from t) select /*+ scan, memory */ x.a from c x, c y";
    RelNode join = CONVERTER.convert(Fixtures.parse(sql), Fixtures.cluster()).rel.getInput(0);
    assertThat(join.getInput(0), sameInstance(join.getInput(1)));
  }

  private static List<String> hintsOf(RelNode rel) {
    List<String> found = new ArrayList<>();
    for (RelHint hint : ((Hintable) rel).getHints()) {
      found.add(
          rel.getRelTypeName()
              + " "
              + hint.hintName
              + hint.listOptions
              + hint.kvOptions
              + "@"
              + hint.inheritPath);
    }
    rel.getInputs().forEach(input -> found.addAll(hintsOf(input)));
    return found;
  }
}

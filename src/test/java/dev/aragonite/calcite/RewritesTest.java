package dev.aragonite.calcite;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.common.base.Throwables;
import dev.aragonite.Aragonite;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.RelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An engine with default settings: our planner, then stock Calcite's optimizer and runtime. */
class RewritesTest {
  /** The cases of subqueries.csv that fail in Calcite's generated code, or need our types. */
  private static final Set<String> NEED_OUR_ENGINE =
      Set.of(
          "row IN with a NULL operand",
          "one time unit in two branches",
          "COUNT in a union with a fraction");

  private static final class Pairs extends AbstractTable implements ScannableTable {
    private final List<String> names;
    private final Object[][] rows;

    Pairs(List<String> names, Object[][] rows) {
      this.names = names;
      this.rows = rows;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      RelDataTypeFactory.Builder row = types.builder();
      names.forEach(name -> row.add(name, SqlTypeName.INTEGER).nullable(!name.equals("ID")));
      return row.build();
    }

    @Override
    public Enumerable<Object[]> scan(DataContext context) {
      return Linq4j.asEnumerable(rows);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "rewrite/subquery/subqueries.csv", delimiter = ';')
  void stockCalciteGivesTheRightRows(String name, String sql, String expected) throws Exception {
    assumeFalse(NEED_OUR_ENGINE.contains(name));
    assertThat(name, rows(sql, Aragonite.rewrites()), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          select count(*) from sale where amount > 99 group by rollup(shop); 0
          select id from shop, (select max(amount) from sale where amount > 99); 1, 2, 3, 4
          select id from shop where id <> 1 and 12 / (id - 1) > 5; 2, 3
          select id from shop where id = 1 or 12 / (id - 1) > 6; 1, 2
          select id <> 1 and 12 / (id - 1) > 5 from shop; false, false, true, true
          select id from shop, sale where id <> 1 and 20 / (id - 1) = amount; 2, 3, 3
          select id from shop join sale on id <> shop and amount / (id - shop) = 30; 4
          select id, (select amount from sale where shop = id) from shop where id > 1; 2 null, 3 30, 4 null
          select case when id > 9 then (select amount from sale) else id end from shop; 1, 2, 3, 4
          select case when id = 3 then (select amount from sale where shop = id) end from shop; 30, null, null, null
          """)
  void whatIsNotAskedForRaisesNoError(String sql, String expected) throws Exception {
    assertThat(rows(sql, Aragonite.rewrites()), is(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select (select amount from sale) from shop",
        "select (select amount from sale where shop = id) from shop"
      })
  void aScalarSubqueryIsASingleValue(String sql) throws Exception {
    assertThat(plan(sql, Aragonite.rewrites()), containsString("SINGLE_VALUE"));
    Exception error = assertThrows(Exception.class, () -> rows(sql, Aragonite.rewrites()));
    assertThat(Throwables.getRootCause(error).getMessage(), containsString("more than one value"));
  }

  @Test
  void aGuardedDivisionLeavesTheJoinKeyInSight() throws Exception {
    assertThat(
        plan(
            "select 1 from shop, sale where id = shop and size <> 0 and id / size > 1",
            Aragonite.rewrites()),
        containsString("condition=[AND(=($0, $2), "));
  }

  @Test
  void anEngineMayHaveNoWindowFunctions() throws Exception {
    String sql =
        "select id, (select amount from sale where shop = id order by amount desc limit 1) from shop";
    Rewrites rewrites = Aragonite.rewrites().withoutWindowFunctions();
    assertThat(plan(sql, Aragonite.rewrites()), containsString(" OVER "));
    assertThat(plan(sql, rewrites), not(containsString(" OVER ")));
    assertThat(rows(sql, rewrites), is("1 20, 2 null, 3 30, 4 null"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a from t where exists (select 1 from t u where u.a = t.a + 1)",
        "select (select max(u.a) from t u where u.a < t.a) as a from t",
        "select t.a from t join t v on exists (select 1 from t u where u.a = t.a + v.a)",
        "select x as a from t, lateral (select t.a + u.a as x from t u)"
      })
  void eachUseOfACorrelatedCteHasItsOwnVariable(String body) {
    String sql = "with c as (" + body + ") select * from c, c d where c.a in (select a from c)";
    String plan =
        RelOptUtil.toString(
            Fixtures.converter().convert(Fixtures.parse(sql), Fixtures.cluster()).rel);
    List<String> declared = variables("\\[(\\$cor\\d+)]", plan);
    assertThat(plan, declared, hasSize(3));
    assertThat(plan, variables("(\\$cor\\d+)\\.", plan), is(declared));
  }

  @Test
  void copiesThatDoubleAreRefused() {
    StringBuilder sql =
        new StringBuilder(
            "with c0 as (select a from t where a in (select u.a from t u where u.a > t.a))");
    for (int i = 1; i <= 40; i++) {
      sql.append(", c%d as (select * from c%d union all select * from c%2$d)".formatted(i, i - 1));
    }
    AnalyzedQuery query = Fixtures.converter().analyze(Fixtures.parse(sql + " select * from c40"));
    AnalysisException error =
        assertThrows(AnalysisException.class, () -> query.toRel(Fixtures.cluster()));
    assertThat(error.getMessage(), containsString(ErrorClass.LIMIT_EXCEEDED.name()));
    RelNode shared = query.toSharedRel(Fixtures.cluster()).rel;
    assertThat(Aragonite.rewrites().apply(shared).getRowType(), is(shared.getRowType()));
  }

  private static List<String> variables(String pattern, String plan) {
    return Pattern.compile(pattern)
        .matcher(plan)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .sorted()
        .toList();
  }

  private static String plan(String sql, Rewrites rewrites) throws Exception {
    return RelOptUtil.toString(convert(sql, Frameworks.createRootSchema(false), rewrites));
  }

  private static RelNode convert(String sql, SchemaPlus root, Rewrites rewrites) throws Exception {
    root.add(
        "SHOP",
        new Pairs(List.of("ID", "SIZE"), new Object[][] {{1, 10}, {2, 20}, {3, null}, {4, 30}}));
    root.add(
        "SALE",
        new Pairs(
            List.of("SHOP", "AMOUNT"),
            new Object[][] {{1, 10}, {1, 10}, {1, 20}, {2, null}, {3, 30}, {null, 5}}));
    try (Planner planner =
        Aragonite.planner(
            Frameworks.newConfigBuilder()
                .defaultSchema(root)
                .parserConfig(
                    SqlParser.config()
                        .withCaseSensitive(false)
                        .withConformance(SqlConformanceEnum.LENIENT))
                .context(Contexts.of(rewrites))
                .build())) {
      return planner.rel(planner.validate(planner.parse(sql))).project();
    }
  }

  private static String rows(String sql, Rewrites rewrites) throws Exception {
    List<String> rows = new ArrayList<>();
    try (Connection stock = DriverManager.getConnection("jdbc:calcite:")) {
      RelNode plan = convert(sql, stock.unwrap(CalciteConnection.class).getRootSchema(), rewrites);
      ResultSet results = stock.unwrap(RelRunner.class).prepareStatement(plan).executeQuery();
      while (results.next()) {
        List<String> values = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          values.add(String.valueOf(results.getObject(column)));
        }
        rows.add(String.join(" ", values));
      }
    }
    return rows.stream().sorted().collect(Collectors.joining(", "));
  }
}

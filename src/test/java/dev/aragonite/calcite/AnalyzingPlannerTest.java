package dev.aragonite.calcite;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.Aragonite;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.config.Lex;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelRunner;
import org.apache.calcite.tools.ValidationException;
import org.apache.calcite.util.Pair;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyzingPlannerTest {
  private final Frameworks.ConfigBuilder config =
      Frameworks.newConfigBuilder()
          .defaultSchema(Shop.addTo(Frameworks.createRootSchema(true)))
          .programs(Programs.standard());

  /** Takes a statement through every step, and gives what can be seen on the way. */
  private static List<Object> walk(Planner planner, String sql) throws Exception {
    try (planner) {
      Pair<SqlNode, RelDataType> validated = planner.validateAndGetType(planner.parse(sql));
      RelRoot root = planner.rel(validated.left);
      List<Object> facts = new ArrayList<>();
      facts.add(validated.right.getFullTypeString());
      facts.add(planner.getParameterRowType().getFullTypeString());
      facts.add(root.kind);
      facts.add(root.fields.rightList());
      facts.add(root.project().getRowType().getFullTypeString());
      if (planner.getParameterRowType().getFieldCount() == 0) {
        try (Connection connection = Shop.connect(Shop.CALCITE);
            PreparedStatement statement =
                connection.unwrap(RelRunner.class).prepareStatement(root.project())) {
          facts.add(Shop.rows(statement.executeQuery()));
        }
      }
      return facts;
    }
  }

  private void assertSameAsCalcite(String sql) throws Exception {
    assertThat(
        walk(Aragonite.planner(config.build()), sql),
        is(walk(Frameworks.getPlanner(config.build()), sql)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select name from item order by price",
        "select item_id, sum(quantity) from sale group by item_id order by 1",
        "select * from cheap",
        "select id from item where id in (select item_id from sale) order by id",
        "select id, q from item, lateral (select quantity as q from sale where item_id = id) order by q",
        "select row(id, name) as r from item order by id",
        "select t.r.\"EXPR$0\" from (select row(id, name) as r from item) t order by 1",
        "select id from item where name = ? and price > ?"
      })
  void givesTheSameTypesAndRowsAsCalcitesPlanner(String sql) throws Exception {
    assertSameAsCalcite(sql);
  }

  @Test
  void takesCaseAndConformanceFromTheParser() throws Exception {
    config.parserConfig(
        SqlParser.config().withLex(Lex.MYSQL).withConformance(SqlConformanceEnum.LENIENT));
    assertSameAsCalcite("select item_id as `k`, count(*) as c from sale group by k order by 1");
  }

  @Test
  void takesTheNullCollationFromTheContext() throws Exception {
    config.context(
        Contexts.of(
            CalciteConnectionConfig.DEFAULT.set(
                CalciteConnectionProperty.DEFAULT_NULL_COLLATION, "FIRST")));
    assertSameAsCalcite("select id from item order by price");
  }

  @Test
  void removesSubqueriesWhenToldToExpand() throws Exception {
    config.sqlToRelConverterConfig(SqlToRelConverter.config().withExpand(true));
    String sql =
        "select id from item where exists (select 1 from sale where item_id = id) order by id";
    assertSameAsCalcite(sql);
    Planner planner = Aragonite.planner(config.build());
    assertThat(
        RelOptUtil.toString(planner.rel(planner.validate(planner.parse(sql))).rel),
        not(containsString("$cor")));
  }

  @Test
  void transformsWithTheConfiguredProgramAndIsReusedAfterClose() throws Exception {
    Planner planner = Aragonite.planner(config.build());
    for (String sql : List.of("select id from item", "select * from sale where quantity > 1")) {
      RelNode logical = planner.rel(planner.validate(planner.parse(sql))).rel;
      RelNode physical =
          planner.transform(
              0, logical.getTraitSet().replace(EnumerableConvention.INSTANCE), logical);
      assertThat(physical, instanceOf(EnumerableRel.class));
      planner.close();
    }
  }

  @Test
  void refusesCallsOutOfOrder() throws Exception {
    for (Planner planner :
        List.of(Aragonite.planner(config.build()), Frameworks.getPlanner(config.build()))) {
      SqlNode statement = planner.parse("select 1");
      assertThrows(IllegalArgumentException.class, () -> planner.rel(statement));
      assertThrows(IllegalArgumentException.class, () -> planner.parse("select 2"));
      assertThrows(RuntimeException.class, planner::getParameterRowType);
    }
  }

  @Test
  void wrapsDiagnosticsInThePlannersExceptions() throws Exception {
    Planner planner = Aragonite.planner(config.build());
    SqlParseException syntax =
        assertThrows(SqlParseException.class, () -> planner.parse("select a, from t"));
    assertThat(syntax.getPos().getColumnNum(), is(11));
    SqlNode statement = planner.parse("select missing from item;");
    ValidationException invalid =
        assertThrows(ValidationException.class, () -> planner.validate(statement));
    assertThat(
        ((AnalysisException) invalid.getCause()).diagnostics().get(0).errorClass(),
        is(ErrorClass.COLUMN_NOT_FOUND));
  }
}

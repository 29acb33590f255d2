package dev.aragonite.analysis.rules.names;

import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.testing.Fixtures;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.junit.jupiter.api.Test;

class ResolveLambdaVariablesTest {
  private static final QueryConverter CONVERTER =
      QueryConverter.builder(
              Fixtures.catalog(Fixtures.schema()),
              SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
                  SqlLibrary.STANDARD, SqlLibrary.SPARK),
              Fixtures.VALIDATOR)
          .build();

  @Test
  void aVariableHidesAColumnAndTakesTheElementsType() {
    LogicalPlan plan =
        CONVERTER
            .analyze(Fixtures.parse("select \"EXISTS\"(tags, id -> ID = 'x') as e from doc"))
            .plan();
    assertThat(
        plan,
        hasPlan(
            """
            Project [EXISTS(tags#2, (id) -> (id = CAST('x' AS VARCHAR(20)))) AS e#4]
            +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void aVariableHasFields() {
    RelRoot root =
        CONVERTER.convert(
            Fixtures.parse("select \"EXISTS\"(array[info], x -> x.age > 1) from doc"),
            Fixtures.cluster());
    assertThat(RelOptUtil.toString(root.rel), containsString("(x) -> >(x.age, 1)"));
  }

  @Test
  void refusesTwoVariablesOfOneName() {
    assertFailsAtCarets(
        CONVERTER,
        "select \"EXISTS\"(tags, (x, ^X^) -> true) from doc",
        ErrorClass.DUPLICATE_COLUMN_NAME);
  }

  @Test
  void refusesAColumnInTheBodyOfCalcitesLambda() {
    assertFailsAtCarets(
        CONVERTER, "select ^\"EXISTS\"(tags, x -> id > 0)^ from doc", ErrorClass.INVALID_CALL);
  }
}

package dev.aragonite.it.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.testing.Fixtures;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.Test;

class TenantEngineIT {
  private static String plan(String sql) throws SqlParseException {
    SchemaPlus schema = Frameworks.createRootSchema(false).add("SHOP", new AbstractSchema());
    schema.add(
        "ORDERS",
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory types) {
            return types
                .builder()
                .add("_TENANT", SqlTypeName.INTEGER)
                .add("ID", SqlTypeName.INTEGER)
                .add("ITEM", SqlTypeName.VARCHAR)
                .build();
          }
        });
    return RelOptUtil.toString(
        new TenantEngine(Fixtures.catalog(schema), 7).plan(sql, Fixtures.cluster()));
  }

  private static String errorOf(String sql) {
    return assertThrows(AnalysisException.class, () -> plan(sql)).diagnostics().get(0).message();
  }

  @Test
  void addsItsRuleAndHidesItsColumnFromStar() throws SqlParseException {
    assertThat(
        plan("select * from orders o"),
        is(
            """
        LogicalProject(ID=[$1], ITEM=[$2])
          LogicalFilter(condition=[=($0, 7)])
            LogicalTableScan(table=[[SHOP, ORDERS]])
        """));
  }

  @Test
  void itsRuleReachesIntoSubqueries() throws SqlParseException {
    assertThat(
        plan("select (select max(id) from orders)"),
        containsString("LogicalFilter(condition=[=($0, 7)])"));
  }

  @Test
  void aHiddenColumnCanStillBeNamed() throws SqlParseException {
    assertThat(plan("select _tenant from orders"), startsWith("LogicalProject(_TENANT=[$0])"));
  }

  @Test
  void runsItsCheck() {
    assertThat(
        errorOf("select 1 from orders a, orders b"),
        is("A join without a condition is not supported"));
  }

  @Test
  void changesCoercion() {
    assertThat(errorOf("select id from orders where item = id"), containsString("VARCHAR"));
  }

  @Test
  void translatesAndMapsItsOwnStatement() throws SqlParseException {
    assertThat(
        plan("PREVIEW select id from orders"), startsWith("PreviewRel\n  LogicalProject(ID=[$1])"));
  }

  @Test
  void rewordsAnError() {
    assertThat(errorOf("select * from nowhere"), is("No such dataset"));
  }
}

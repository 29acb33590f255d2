package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.analyze;
import static dev.aragonite.constructs.DepotQueries.assertFailsToRun;
import static dev.aragonite.constructs.DepotQueries.assertRefusedLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertRows;
import static dev.aragonite.constructs.DepotQueries.assertRunsLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertValidatesLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.converter;
import static dev.aragonite.constructs.DepotQueries.relOf;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.PlanMatchers;
import java.sql.SQLException;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.TableCharacteristic;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFunctionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from table(ramp(3, 2)) as t(x)",
        "select * from table(ramp(step => 5, n => 2))",
        "select * from table(ramp(n => '2'))",
        "select *, t, t.i from table(ramp(2)) as t",
        "select s.id, r.n from staff s left join lateral table(ramp(s.id - 1)) as r(n) on true",
        "select id, (select count(*) from table(ramp(s.id))) from staff s",
        "select * from table(above(250)) as t where t.pay < 700",
        "select * from table(tumble(table orders, descriptor(at_time), interval '30' minute, interval '7' minute))",
        "select * from table(hop(data => (select * from orders where id < 3), timecol => descriptor(at_time), slide => interval '10' minute, size => interval '25' minute))",
        "select * from table(session(table orders, descriptor(at_time), descriptor(product), interval '20' minute))"
      })
  void runsLikeCalcite(String sql) throws SQLException {
    assertRunsLikeCalcite(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select tumble_start(at_time, interval '1' hour), count(*) from orders group by tumble(at_time, interval '1' hour)",
        "select product from orders group by hop(at_time, interval '1' hour, interval '2' hour), product order by hop_end(at_time, interval '1' hour, interval '2' hour)",
        "select session_end(at_time, interval '1' hour) from orders group by session(at_time, interval '1' hour)"
      })
  void typesGroupWindowsLikeCalcite(String sql) throws SQLException {
    assertValidatesLikeCalcite(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select * from table(^rmp(1)^) | FUNCTION_NOT_FOUND
      select * from table(^ramp(true, 1, 2)^) | NO_MATCHING_SIGNATURE
      select * from staff s, table(^above(s.pay)^) | INVALID_CALL
      select * from table(^tumble(table orders, descriptor(nope), interval '1' hour)^) | COLUMN_NOT_FOUND
      select * from table(^tumble(table orders, descriptor(id), interval '1' hour)^) | NO_MATCHING_SIGNATURE
      select ^tumble_end(at_time, interval '2' hour)^ from orders group by tumble(at_time, interval '1' hour) | INVALID_GROUPING
      select ^tumble(at_time, interval '2' hour)^ from orders | INVALID_CALL
      """)
  void refusesLikeCalcite(String sql, ErrorClass error) throws SQLException {
    assertRefusedLikeCalcite(sql, error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select * from table(ramp((select min(id) + 1 from staff))) | 0; 1
      select * from table(tumble((select timestamp '1960-02-15 10:15:00.125' t), descriptor(t), interval '30' minute)) | 1960-02-15 10:15:00.125,1960-02-15 10:00:00.000,1960-02-15 10:30:00.000
      select id from table(tumble(size => interval '1' hour, timecol => descriptor(t), data => (select id, case when id < 3 then at_time end t from orders))) | 1; 2
      select min(id), max(id) from table(session(table orders, descriptor(at_time), interval '20' minute)) as t(a, id, b, c, opens, closes) group by opens | 1,3; 4,5
      """)
  void runsWhatCalciteDoesNot(String sql, String rows) throws SQLException {
    assertRows(sql, rows);
  }

  @Test
  void refusesWindowsThatHaveNoFixedLength() throws SQLException {
    assertFailsToRun(
        "select * from table(tumble(table orders, descriptor(at_time), interval '1' month))",
        ErrorClass.UNSUPPORTED_FEATURE);
    assertFailsToRun(
        "select * from table(tumble(table orders, descriptor(at_time), interval '0' hour))",
        ErrorClass.INVALID_WINDOW);
  }

  @Test
  void refusesToRunGroupWindow() throws SQLException {
    assertFailsToRun(
        "select count(*) from orders group by tumble(at_time, interval '1' hour)",
        ErrorClass.UNSUPPORTED_FEATURE);
  }

  @Test
  void putsNamedArgumentsInOrder() {
    assertThat(
        analyze("select * from table(ramp(n => 3))"),
        hasPlan(
            """
        Project [I#1]
        +- TableFunctionScan RAMP [I#1] [3, DEFAULT]
        """));
  }

  @Test
  void tellsMacroCallsApartByTheirArguments() {
    LogicalPlan plan = analyze("select * from table(above(1))");
    assertThat(plan.sameResult(analyze("select * from table(above(1))")), is(true));
    assertThat(plan.sameResult(analyze("select * from table(above(2))")), is(false));
  }

  @Test
  void givesHostFunctionItsTablesAndCursors() {
    QueryConverter converter = converter(Fixtures.VALIDATOR, new Blend());
    assertThat(
        relOf(
            converter,
            "select * from table(blend(table staff partition by dept order by pay desc, descriptor(job), cursor(select id from orders), 2))"),
        is(
            """
        LogicalProject(id=[$0])
          LogicalTableFunctionScan(invocation=[BLEND(DESCRIPTOR($1), CAST($1):CURSOR NOT NULL, 2)], rowType=[RecordType(INTEGER id)])
            LogicalSortExchange(distribution=[hash[2]], collation=[[3 DESC]])
              LogicalProject(ID=[$0], JOB=[$1], DEPT=[$2], PAY=[$3], BONUS=[$4])
                LogicalTableScan(table=[[DEPOT, STAFF]])
            LogicalProject(id=[$1])
              LogicalTableScan(table=[[DEPOT, ORDERS]])
        """));
    PlanMatchers.assertFailsAtCarets(
        converter,
        "select * from table(blend(table staff, ^descriptor(jib)^, cursor(values 1), 2))",
        ErrorClass.COLUMN_NOT_FOUND);
  }

  @Test
  void aTableIsOrderedByColumnsAlone() {
    PlanMatchers.assertFailsAtCarets(
        DepotQueries.converter(Fixtures.VALIDATOR, new Blend()),
        "select * from table(blend(table staff partition by dept order by ^pay + 1^, descriptor(job), cursor(values 1), 2))",
        ErrorClass.UNSUPPORTED_FEATURE);
  }

  /** Takes a table by partitions, and has the columns of its cursor. */
  private static final class Blend extends SqlFunction implements SqlTableFunction {
    Blend() {
      super(
          "BLEND",
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.CURSOR,
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION);
    }

    @Override
    public SqlReturnTypeInference getRowTypeInference() {
      return binding -> binding.getCursorOperand(2);
    }

    @Override
    public TableCharacteristic tableCharacteristic(int ordinal) {
      return ordinal == 0
          ? TableCharacteristic.builder(TableCharacteristic.Semantics.SET).build()
          : null;
    }
  }
}

package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.CONVERTER;
import static dev.aragonite.constructs.DepotQueries.analyze;
import static dev.aragonite.constructs.DepotQueries.assertRefusedLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertRows;
import static dev.aragonite.constructs.DepotQueries.assertRunsLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertValidatesLikeCalcite;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.PlanMatchers;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecialTableTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select count(*) from staff tablesample system(0)",
        "select s.id from staff s tablesample bernoulli(50) repeatable(3) where s.id > 1",
        "select count(*) from staff tablesample substitute('small')",
        "select c0, c1, c2, c3, n.f1.c0 as d from nested n",
        "select x, t.g.y from families t",
        "select units from guarded where product = 'paint'",
        "select units from (select * from guarded) where id = 1",
        "select * from summary",
        "select sum(units) from summary",
        "select id, rank() over (), lag(id) over (partition by product) from sorted_orders",
        "select id from staff window w as (order by id), v as (w rows 1 preceding)",
        "select a.id, b.id from staff a left asof join staff b match_condition b.id < a.id on a.bonus = b.bonus and a.job = b.job"
      })
  void runsLikeCalcite(String sql) throws SQLException {
    assertRunsLikeCalcite(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select o.id, r.units from orders o join rates for system_time as of o.at_time as r on o.id = r.id",
        "select * from loose",
        "select a, b + 1 from (select * from loose) where c = 2",
        "select l.a, count(*) from loose l join staff s on l.k = s.id group by l.a",
        "select * from nested",
        "select c3 from (select f2 from nested)",
        "select next value for ticket, current value for depot.ticket"
      })
  void validatesLikeCalcite(String sql) throws SQLException {
    assertValidatesLikeCalcite(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select * from ^orders^ for system_time as of timestamp '2020-01-01 00:00:00' | WRONG_KIND_OF_TABLE
      select * from rates for system_time as of ^1^ | TYPE_MISMATCH
      select * from open_ended extend (x int, ^x^ int) | DUPLICATE_COLUMN_NAME
      select * from open_ended extend (^K^ date) | TYPE_MISMATCH
      select ^a^ from loose l, loose m | AMBIGUOUS_COLUMN
      select ^Y^ from families | AMBIGUOUS_COLUMN
      select * from ^guarded^ | FILTER_REQUIRED
      select units from (select units from ^guarded^) where units = 1 | FILTER_REQUIRED
      select max(^units^) from summary | ROLLED_UP_COLUMN
      select id from summary where ^units^ > 1 | ROLLED_UP_COLUMN
      select ^rank() over ()^ from orders | INVALID_WINDOW
      select id from staff window w as (order by ^nope^) | COLUMN_NOT_FOUND
      select 1 from orders a asof join orders b match_condition ^a.id + 1 > b.id^ on a.product = b.product | INVALID_JOIN
      select 1 from orders a asof join orders b match_condition a.id > b.id on ^a.product <> b.product^ | INVALID_JOIN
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
      select a.id, b.id from orders a asof join orders b match_condition a.id > b.id on a.product = b.product | 4,1; 5,4
      select a.id, b.id from orders a asof join (select cast(id as bigint) id, units + 0.0 u from orders) b match_condition a.id < b.id on a.units = b.u | 4,5
      select count(*) between 1 and 99 from table(ramp(100)) tablesample system(50) repeatable(1) | true
      select 2 from staff group by () | 2
      """)
  void runsWhatCalciteGetsWrongOrCannot(String sql, String rows) throws SQLException {
    assertRows(sql, rows);
  }

  @Test
  void requiresFiltersInEachBranchAndSubquery() {
    PlanMatchers.assertFailsAtCarets(
        CONVERTER,
        "select id from staff union all select units from ^guarded^",
        ErrorClass.FILTER_REQUIRED);
    PlanMatchers.assertFailsAtCarets(
        CONVERTER, "select (select max(id) from ^guarded^)", ErrorClass.FILTER_REQUIRED);
    PlanMatchers.assertFailsAtCarets(
        CONVERTER,
        "with g as (select * from ^guarded^) select 1 from g, g h where g.id = 1",
        ErrorClass.FILTER_REQUIRED);
  }

  @Test
  void extendsTable() {
    assertThat(
        CONVERTER
            .analyze(Fixtures.parse("select * from open_ended extend (x int, y date not null)"))
            .rowType()
            .getFullTypeString(),
        is("RecordType(INTEGER NOT NULL K, INTEGER x, DATE NOT NULL y) NOT NULL"));
  }

  @Test
  void asksDynamicTableForTheColumnsThatAreRead() {
    assertThat(
        analyze("select a from loose where b = 1"),
        hasPlan(
            """
        Project [A#2 AS A#3]
        +- Filter (B#1 = 1)
           +- TableScan DEPOT.LOOSE [B#1, A#2]
        """));
    assertThat(
        analyze("select a from loose").sameResult(analyze("select b from loose")), is(false));
  }

  @Test
  void typesTheTimeOfSnapshot() {
    assertThat(
        CONVERTER
            .analyze(Fixtures.parse("select id from rates for system_time as of ?"))
            .parameterRowType()
            .toString(),
        is("RecordType(TIMESTAMP(0) ?0)"));
  }

  @Test
  void dropsUnusedWindow() {
    assertThat(
        analyze("select k from open_ended window w as (order by k)").treeString(),
        is(analyze("select k from open_ended").treeString()));
  }
}

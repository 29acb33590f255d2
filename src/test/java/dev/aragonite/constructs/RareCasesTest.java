package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.CONVERTER;
import static dev.aragonite.constructs.DepotQueries.assertRefusedLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertRows;
import static dev.aragonite.constructs.DepotQueries.assertRunsLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.converter;
import static dev.aragonite.constructs.DepotQueries.relOf;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.testing.CalciteVersions;
import dev.aragonite.testing.Fixtures;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Corners of SQL and of Calcite's table interfaces that hosts meet and ordinary queries do not. */
class RareCasesTest {
  private static String typeOf(QueryConverter converter, String sql) {
    AnalyzedQuery query = converter.analyze(Fixtures.parse(sql));
    return query
        .toRel(Fixtures.cluster())
        .validatedRowType
        .getFieldList()
        .get(0)
        .getType()
        .getFullTypeString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select row(s.*), row(*) from (select id, job from staff) s",
        "select depot.staff.pay, staff.id from depot.staff as staff",
        "select depot.staff.* from staff as staff",
        "select dept as id, id as dept from staff group by rollup (dept, id) order by grouping(id), grouping(dept), 1, 2",
        "select dept as pay from staff group by dept order by grouping_id(pay), 1",
        "select group_id(), count(*) from staff",
        "select sum(units) + 1 from summary order by sum(units)",
        "select * from (values (1, 2)) a(x, y) join (values 1) b(x) using (x) join (values (2, 3)) c(y, x) using (y)"
      })
  void runsLikeCalcite(String sql) throws SQLException {
    CalciteVersions.since("1.42", sql.contains("row(*)"));
    assertRunsLikeCalcite(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select f.*, t.f.* from families t | 1,2,1,2
      select dept as d from staff group by rollup (dept) order by max(d), 1 | 10; 20; null
      select coalesce(cast(dept as varchar), 'all') as dept from staff group by rollup (dept) order by grouping(dept) desc limit 1 | all
      select m from ticks match_recognize (partition by symbol order by n measures first(b.price) + first(10) as m pattern (b) define b as b.price > prev(15, 0)) | 26
      with recursive r(n) as (with k as (select 3 as m) select m - 2 from k union all select n + 1 from r, k where n < m) select * from r | 1; 2; 3
      select map[cast('a' as variant), 1, cast(7 as variant), 2]['a'], map[cast(7 as variant), 2][7], map[cast(7 as variant), 2]['7'] | 1,2,null
      select dept, percentile_disc(0.5) within group (order by pay) from staff group by rollup (dept) | 10,200; 20,300; null,300
      select id, (select percentile_disc(0.5) within group (order by pay) from staff t where t.pay > s.pay) from staff s where id in (1, 4) | 1,300; 4,null
      select try_cast('soon' as interval day), safe_cast('1:x' as interval hour to minute) | null,null
      """)
  void runs(String sql, String rows) throws SQLException {
    assertRows(sql, rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select ^F^ from families | COLUMN_NOT_FOUND
      values ^"PREV"(7, 1)^ | INVALID_CALL
      select ^"LAST"(id, 1)^ from staff | INVALID_CALL
      select id from summary group by id having sum(^units^) > 5 | ROLLED_UP_COLUMN
      select sum(^units^) < 5 from summary | ROLLED_UP_COLUMN
      select ^false = any (0, 5)^ | TYPE_MISMATCH
      select ^group_id()^ from staff | INVALID_GROUPING
      select id from staff window w as ^(order by row_number() over (order by pay))^ | MISPLACED_WINDOW
      select max(pay) over ^(w)^ from staff window w as (order by id rows 1 preceding) | INVALID_WINDOW
      select 1 from staff, (values 5) as ^staff^ | DUPLICATE_RELATION_NAME
      select 1 from orders as staff, ^staff^ | DUPLICATE_RELATION_NAME
      with ^c^ as (select id as n, pay as n from staff) select * from c | DUPLICATE_COLUMN_NAME
      select pay as p from staff group by pay having min(^p^) > 0 | COLUMN_NOT_FOUND
      with recursive r as (^select 1 as n union select n from r union select n from r^) select * from r | INVALID_RECURSION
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
      select d.id, x.tag from loose d, lateral (select u as tag from unnest(d.tags) as u) x | Uncollect
      select * from loose a join loose b using (k) | LogicalJoin(condition=[=(
      select k from loose full join (select id as k from staff) using (k) | joinType=[full]
      select stream at_time from live_orders union all select stream at_time from live_orders order by at_time | LogicalSort
      insert into families (F.X, F.Y, G.Y) values (1, 2, 3) | operation=[INSERT]
      update families set X = 0 | updateColumnList=[[F_X]]
      insert into clerks values (9, 10, 50) | JOB=['clerk':VARCHAR(10)]
      delete from clerks where pay > 9 | AND(=($1, 'clerk'), >($3, 9))
      update clerks set pay = 0 | LogicalTableModify(table=[[DEPOT, STAFF]], operation=[UPDATE]
      select * from only_one extend (x int, K int not null) | LogicalProject(two=[+($0, 1)], x=[$1], K=[$0])
      update only_one extend (x int) set x = two | updateColumnList=[[x]]
      """)
  void converts(String sql, String part) {
    assertThat(relOf(CONVERTER, sql), containsString(part));
  }

  @Test
  void worksWithCoercionOff() {
    QueryConverter strict = converter(Fixtures.VALIDATOR.withTypeCoercionEnabled(false));
    assertThat(
        typeOf(strict, "select symbol from ticks union select job from staff"),
        is("VARCHAR(10) NOT NULL"));
    assertThat(
        typeOf(strict, "select timestampdiff(day, at_time, at_time) from orders"),
        is("INTEGER NOT NULL"));
    assertFailsAtCarets(
        strict, "select id from staff where ^id > any (1, 'two')^", ErrorClass.TYPE_MISMATCH);
  }

  @Test
  void typesRowCountsAndCoalesceAsCalciteDoes() {
    assertThat(
        CONVERTER
            .analyze(Fixtures.parse("select id from staff limit ? offset ?"))
            .parameterRowType()
            .getFullTypeString(),
        is("RecordType(INTEGER NOT NULL ?0, INTEGER NOT NULL ?1) NOT NULL"));
    assertThat(
        typeOf(
            converter(Fixtures.VALIDATOR.withCallRewrite(false)),
            "select coalesce(null, array[1])"),
        is("INTEGER NOT NULL ARRAY NOT NULL"));
  }

  @Test
  void splitPartTakesItsSeparatorAsItIs() throws SQLException {
    try (Connection connection = Depot.connect("fun=standard,postgresql")) {
      assertThat(
          Shop.rows(
              connection,
              "select split_part('a.b', '.', 2), split_part('a|b', '|', -2),"
                  + " split_part('ab', '', 1), split_part('a.b', '.', 3)"),
          contains("b,a,ab,"));
    }
  }

  @Test
  void aUuidMeetsNullInEitherOrder() throws SQLException {
    try (Connection connection = Depot.connect("")) {
      assertThat(
          Shop.rows(
              connection,
              "select nullif(u, u), coalesce(null, u) = u"
                  + " from (values uuid '123e4567-e89b-12d3-a456-426655440000') t(u)"),
          contains("null,true"));
    }
  }

  @Test
  void dateTruncTakesTheNameOfAnyTimeFrame() throws SQLException {
    try (Connection connection = Depot.connect("fun=standard,bigquery")) {
      assertThat(
          Shop.rows(connection, "select date_trunc(date '2024-03-07', isoweek)"),
          contains("2024-03-04"));
    }
  }
}

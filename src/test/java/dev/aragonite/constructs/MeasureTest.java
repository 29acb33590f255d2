package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.CONVERTER;
import static dev.aragonite.constructs.DepotQueries.analyze;
import static dev.aragonite.constructs.DepotQueries.assertRefusedLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertRows;
import static dev.aragonite.constructs.DepotQueries.assertRunsLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.converter;
import static dev.aragonite.constructs.DepotQueries.relOf;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.PlanMatchers;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeasureTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select job, total, aggregate(total) from paid group by job",
        "select job, total from paid where dept = 10 group by job",
        "select upper(job), total from paid group by upper(job)",
        "select job, total from paid",
        "with m as (select *, count(*) as measure c, avg(pay) as measure a, 2 as measure two from staff where id > 1) select job, c, a, two, sum(pay) from m group by job",
        "select id, count(bonus) as measure c, max(job) as measure m from staff"
      })
  void runsLikeCalcite(String sql) throws SQLException {
    assertRunsLikeCalcite(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select bonus, c from (select *, count(*) as measure c from staff) group by bonus | null,2; 5,2; 7,1
      select job, c from (select *, count(distinct dept) as measure c from staff) group by job | clerk,2; boss,1; cook,1
      select dept, total from paid group by rollup(dept) | 10,1200; 20,900; null,2100
      select job, aggregate(total) filter (where dept = 10) from paid group by job | clerk,300; boss,900; cook,null
      select job from paid group by job having total > 500 order by total, job limit 1 | boss
      select aggregate(total) from paid | 2100
      select aggregate(s), aggregate(c) from (select sum(pay) as measure s, count(*) as measure c from staff where id < 0) | null,0
      select dept, r from (select *, sum(pay) as measure s, count(*) as measure c, s / c as measure r from staff) group by dept | 10,400; 20,450
      select d, t from (select dept + 1 as d, total * 2 as measure t from paid) group by d | 11,2400; 21,1800
      select id, c from (select *, count(*) filter (where pay > 250) as measure c from staff) where id in (1, 3) | 1,0; 3,1
      select p.job, total from paid p join orders o on p.dept = o.units group by p.job | clerk,900; boss,900
      with g as (select job, dept, total as t from paid group by job, dept) select job, x from (select *, max(t) as measure x from g) group by job | clerk,600; boss,900; cook,300
      """)
  void computesWhatCalciteGetsWrongOrCannot(String sql, String rows) throws SQLException {
    assertRows(sql, rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select sum(^pay^) as measure pay from staff | INVALID_MEASURE
      select job, ^sum(pay)^ as measure s from staff group by job | MISPLACED_MEASURE
      select count(*), ^sum(pay)^ as measure s from staff | MISPLACED_MEASURE
      ^select distinct job, sum(pay) as measure s from staff^ | MISPLACED_MEASURE
      select aggregate(^pay^) from staff | INVALID_CALL
      """)
  void refusesLikeCalcite(String sql, ErrorClass error) throws SQLException {
    assertRefusedLikeCalcite(sql, error);
  }

  @Test
  void refusesGroupsThatTheMeasuresRowsDoNotTell() {
    PlanMatchers.assertFailsAtCarets(
        CONVERTER,
        "select total from paid join orders o on dept = units group by ^o.id^",
        ErrorClass.UNSUPPORTED_FEATURE);
    PlanMatchers.assertFailsAtCarets(
        CONVERTER,
        "select ^total^ from (select * from paid limit 2) group by job",
        ErrorClass.UNSUPPORTED_FEATURE);
    PlanMatchers.assertFailsAtCarets(
        CONVERTER,
        "select d from (select job, ^pay^ + 1 as measure d from staff) group by job",
        ErrorClass.NOT_GROUPED);
  }

  @Test
  void expandsMeasureIntoSubqueryOfItsGroup() {
    assertThat(
        analyze(
            "select m from (select k, count(*) as measure n, n + 1 as measure m from open_ended) group by k"),
        hasPlan(
            """
        Project [M#8]
        +- Project [K#1, CAST(SCALAR(subquery of $key0#5) AS BIGINT) AS $f1#8]
           +- Extend [K#1 AS $key0#5]
           |  +- Aggregate [K#1] []
           |     +- Project [K#1, MEASURE(COUNT()) AS N#3, MEASURE((COUNT() + 1)) AS M#4]
           |        +- Window [COUNT() OVER (ROWS BETWEEN CURRENT ROW AND CURRENT ROW) AS $w0#2]
           |           +- TableScan DEPOT.OPEN_ENDED [K#1]
           :- Project [($f0#6 + 1) AS $measure#7]
              +- Aggregate [] [COUNT() AS $f0#6]
                 +- Filter (K#1 IS NOT DISTINCT FROM outer($key0#5))
                    +- Window [COUNT() OVER (ROWS BETWEEN CURRENT ROW AND CURRENT ROW) AS $w0#2]
                       +- TableScan DEPOT.OPEN_ENDED [K#1]
        """));
  }

  @Test
  void obeysSwitchesForNakedMeasures() {
    QueryConverter strict =
        converter(
            Fixtures.VALIDATOR
                .withNakedMeasuresInAggregateQuery(false)
                .withNakedMeasuresInNonAggregateQuery(false));
    PlanMatchers.assertFailsAtCarets(
        strict, "select ^total^ from paid group by job", ErrorClass.INVALID_MEASURE);
    PlanMatchers.assertFailsAtCarets(
        strict, "select ^total^ from paid", ErrorClass.INVALID_MEASURE);
    assertThat(
        strict
            .analyze(Fixtures.parse("select aggregate(total) as t from paid group by job"))
            .rowType()
            .toString(),
        is("RecordType(INTEGER t)"));
  }

  @Test
  void leavesTablesOwnMeasuresToTheHost() {
    assertThat(
        relOf(CONVERTER, "select m, aggregate(m) from metrics group by k"),
        containsString("[AGG_M2V($1)]"));
    assertThat(relOf(CONVERTER, "select m from metrics"), containsString("M2V("));
    assertThat(
        relOf(converter(Fixtures.VALIDATOR.withEmbeddedQuery(true)), "select m from metrics"),
        not(containsString("M2V(")));
  }
}

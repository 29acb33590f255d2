package dev.aragonite.constructs;

import static dev.aragonite.constructs.DepotQueries.analyze;
import static dev.aragonite.constructs.DepotQueries.assertFailsToRun;
import static dev.aragonite.constructs.DepotQueries.assertRefusedLikeCalcite;
import static dev.aragonite.constructs.DepotQueries.assertRows;
import static dev.aragonite.constructs.DepotQueries.assertValidatesLikeCalcite;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.CalciteVersions;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prices by N are 12 10 8 11 15 14 16 for symbol a, and 5 4 6 for b. */
class MatchRecognizeTest {
  private static final String MOVES =
      " define d as d.price < prev(d.price), u as u.price > prev(u.price)";

  private static String ticks(String clauses) {
    return "select * from ticks match_recognize (partition by symbol order by n " + clauses + ")";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      measures s.n as s, last(d.n) as d, u.n as u, match_number() as m after match skip to last u pattern (s d+ u+) | a,1,3,5,1; a,5,6,7,2; b,1,2,3,1
      measures count(*) as c, count(u.*) as cu, sum(u.price) as s, avg(price) as a, min(d.price) as lo, max(price) as hi, classifier() as v after match skip past last row pattern (s d+ u+) | a,5,2,26,11.0000000000000000,8,15,U; b,3,1,6,5.0000000000000000,4,6,U
      measures first(n) as f, last(n) as l pattern (d+) | a,2,3; a,6,6; b,2,2
      measures first(n) as f, last(n) as l after match skip past last row pattern (d+?) | a,2,2; a,3,3; a,6,6; b,2,2
      measures first(d.n, 1) as f after match skip past last row pattern (d{1,2}) | a,3; a,null; b,null
      measures d.n as d, u.n as u pattern (permute(u, d) $) | a,6,7; b,2,3
      measures u.n as u after match skip to first u pattern (d u*?  u) | a,4; a,7; b,3
      measures count(*) as c after match skip past last row pattern ((d*)* u) | a,3; a,1; a,2; b,2
      """)
  void findsOneRowForEachMatch(String clauses, String rows) throws SQLException {
    assertRows(ticks(clauses + MOVES), rows);
  }

  @Test
  void readsSubsetsAndAnchors() throws SQLException {
    assertRows(
        ticks(
            "measures first(x.n) as f, last(x.n) as l pattern (^ s (d | u){2,3}) subset x = (d, u)"
                + MOVES),
        "a,2,4; b,2,3");
  }

  @Test
  void givesAllRowsButTheExcludedWithRunningAndFinalValues() throws SQLException {
    assertRows(
        ticks(
            "measures classifier() as v, sum(price) as so_far, final count(*) as c, last(u.n) as up all rows per match after match skip past last row pattern (s {- d -} d* u)"
                + MOVES),
        "a,1,12,S,12,4,null; a,3,8,D,30,4,null; a,4,11,U,41,4,4; a,5,15,S,15,3,null; a,7,16,U,45,3,7; b,1,5,S,5,3,null; b,3,6,U,15,3,3");
  }

  @Test
  void letsConditionsReadEarlierAndLaterRows() throws SQLException {
    assertRows(
        ticks(
            "measures last(n) as l pattern (^ a b+) define b as sum(b.price) < 20 and b.price < a.price and next(price) is not null"),
        "a,3; b,2");
  }

  @Test
  void foldsEachKindOfNumber() throws SQLException {
    assertRows(
        "select * from (select n, cast(price as decimal(5, 2)) p, cast(price as double) d, cast(n as smallint) s from ticks)"
            + " match_recognize (order by n desc measures sum(p) as sp, avg(d) as ad, sum(s) as ss, a.s + 1 as s1 pattern (^ a b) define a as true)",
        "30.00,15.0,13,8");
  }

  @Test
  void readsOuterQueryInItsInputAlone() throws SQLException {
    assertRows(
        "select s.id, (select max(x) from (select * from ticks where n = s.id) match_recognize (order by n measures a.price as x pattern (a) define a as true)) from staff s where id < 3",
        "1,12; 2,10");
    assertFailsToRun(
        "select * from staff s, lateral (" + ticks("pattern (a) define a as a.price = s.id") + ")",
        ErrorClass.UNSUPPORTED_FEATURE);
  }

  @Test
  void keepsMatchesWithinTheirTime() throws SQLException {
    assertRows(
        "select * from orders match_recognize (order by at_time measures a.id as a, b.id as b after match skip to next row pattern (a b+) within interval '10' minute define a as true)",
        "1,3; 2,3");
  }

  @Test
  void refusesToSkipToTheSameMatch() throws SQLException {
    assertFailsToRun(
        ticks("measures d.n as n2 after match skip to first d pattern (d)" + MOVES),
        ErrorClass.INVALID_SKIP);
  }

  @Test
  void refusesPatternTooLargeToWriteOut() throws SQLException {
    assertFailsToRun(ticks("pattern ((d{1000}){1000})" + MOVES), ErrorClass.LIMIT_EXCEEDED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "measures s.n as s, first(d.n) as b, sum(d.price) as t, match_number() as m pattern (s d+ u?)",
        "measures classifier() as v, final count(n) as c all rows per match pattern (d u)",
        "pattern (d u)"
      })
  void hasCalcitesColumns(String clauses) throws SQLException {
    assertValidatesLikeCalcite(ticks(clauses + MOVES));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      measures ^prev(a.n)^ as x pattern (a) define a as true | INVALID_CALL
      measures ^sum(a.n + b.n)^ as x pattern (a b) define a as true | INVALID_CALL
      pattern (a) define a as prev(^sum(a.n)^) > 0 | INVALID_CALL
      pattern (a) define a as ^final a.n^ > 0 | INVALID_CALL
      pattern (a) define a as ^a.n^ | CONDITION_NOT_BOOLEAN
      measures ^z.n^ as x pattern (a) define a as true | TABLE_NOT_FOUND
      pattern (a) within ^interval '1' hour^ define a as true | INVALID_PATTERN
      """)
  void refusesLikeCalcite(String clauses, ErrorClass error) throws SQLException {
    CalciteVersions.since("1.42", clauses.contains("^final a.n^"));
    assertRefusedLikeCalcite(ticks(clauses), error);
  }

  @Test
  void refusesNavigationElsewhere() throws SQLException {
    assertRefusedLikeCalcite("select ^prev(id)^ from staff", ErrorClass.INVALID_CALL);
  }

  @Test
  void writesOutTheRowThatEachNameMeans() {
    assertThat(
        analyze(ticks("measures B.price as p pattern (a b) define b as b.price > a.price")),
        hasPlan(
            """
        Project [SYMBOL#1, P#4]
        +- MatchRecognize SEQUENCE[A, B] SKIP PAST_LAST_ROW [B] [SYMBOL#1, P#4] [SYMBOL#1, N#2, (PREV(B.PRICE#3, 0) > LAST(A.PRICE#3, 0)) AS B#5, (FINAL B.PRICE#3) AS P#4]
           +- TableScan DEPOT.TICKS [SYMBOL#1, N#2, PRICE#3]
        """));
  }
}

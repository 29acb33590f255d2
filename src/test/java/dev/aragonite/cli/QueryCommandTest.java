package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryCommandTest {
  @Test
  void printsATableFromTheSample() {
    assertThat(
        Run.of(
                "query",
                "select r_name, count(*) as n from NATION join region on n_regionkey = r_regionkey"
                    + " where r_name like 'A%' group by r_name order by 1;")
            .output(),
        is(
            """
            r_name  | n
            --------+--
            AFRICA  | 5
            AMERICA | 5
            ASIA    | 5
            (3 rows)
            """));
  }

  @Test
  void sampleHoldsTpchAtOneHundredth() {
    assertThat(
        Run.of(
                "query",
                "--format",
                "csv",
                "select count(*) c, sum(l_extendedprice) s, max(l_shipdate) d from lineitem")
            .output(),
        is("c,s,d\n60175,2152189760.47,1998-11-29\n"));
  }

  @Test
  void csvKeepsTextFromRunningAsAFormulaUnlessRaw() {
    String sql = "select '=1+1' as \"@a\", ' -x,y' b, 'a=b' c, -1.5 d, interval -'2' day e, '+1' f";
    assertThat(
        Run.of("query", "--format", "csv", sql).output(),
        is("'@a,b,c,d,e,f\n'=1+1,\"' -x,y\",a=b,-1.5,-2,'+1\n"));
    assertThat(
        Run.of("query", "--format", "csv", "--raw", sql).output(),
        is("@a,b,c,d,e,f\n=1+1,\" -x,y\",a=b,-1.5,-2,+1\n"));
  }

  @Test
  void jsonKeepsTheStructureOfValues() {
    String sql =
        "select array[1, null] a, map['k', date '2020-01-02'] m, cast(row(1, 'x') as row(i int, s varchar)) r,"
            + " x'c0de' b, timestamp '2020-01-02 03:04:05' t, array[date '2020-01-02'] d, true yes, array[array[1]] n";
    assertThat(
        Run.of("query", "--format", "json", sql).output().replace('"', '\''),
        is(
            "{'a':[1,null],'m':{'k':'2020-01-02'},'r':{'i':1,'s':'x'},'b':'c0de','t':'2020-01-02 03:04:05','d':['2020-01-02'],'yes':true,'n':[[1]]}\n"));
  }

  @Test
  void readsStandardInputAndStopsAtTheFirstError() {
    Run run =
        Run.with(
            "select 1 a;\nselect nope;\nselect 2 b", Map.of(), false, "query", "--format", "csv");
    assertThat(run.status(), is(1));
    assertThat(run.out(), is("a\n1\n"));
    assertThat(run.err(), containsString("<stdin>:2:8"));
  }

  @Test
  void failureWhileRunningIsShortAndPlaced() {
    Run run = Run.of("query", "select 1 / r_regionkey from region");
    assertThat(run.status(), is(1));
    assertThat(run.out(), is(""));
    assertThat(
        run.err(),
        allOf(containsString("<sql>:1"), containsString("zero"), not(containsString("\tat "))));
  }

  @Test
  void refusesToWrite() {
    Run run = Run.of("query", "delete from region");
    assertThat(run.status(), is(1));
    assertThat(run.err(), containsString("writes only the tables that it has made"));
  }

  @Test
  void takesSqlThatOpensWithAComment() {
    assertThat(Run.of("query", "--format", "csv", "-- one\nselect 1 a").output(), is("a\n1\n"));
  }

  @Test
  void propertiesReachTheConnectionAndTheSplitter() {
    assertThat(
        Run.of(
                "query",
                "--format",
                "csv",
                "-P",
                "lex=sql_server",
                "-Pfun=mysql",
                "select reverse('ab') [a;b]")
            .output(),
        is("a;b\nba\n"));
  }
}

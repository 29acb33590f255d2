package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes on which Calcite's Enumerable runtime fails or is wrong, with their right rows. */
class RowsTest {
  /** Keys with a NULL, a tie and a gap; values with a NULL and a repeat. */
  private static final String WITH =
      "with t(id, k, v) as (values (1, 1, 10), (2, 2, null), (3, 2, 30), (4, 5, 30), (5, null, 0)) ";

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE + Shop.STOCK_TYPES + "fun=standard,spark");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  private static String rows(String sql) throws SQLException {
    return String.join(" ", Shop.rows(connection, sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nth_value(id, 2) over (order by id)                                | null 2 2 2 2
          lag(v, 1, -1) over (order by id)                                   | -1 10 null 30 30
          lead(v, 1, 0.5) over (order by id desc) is null                    | false false true false false
          lag(v) ignore nulls over (order by id)                             | null 10 10 30 30
          last_value(v) ignore nulls over (order by id)                      | 10 10 30 30 0
          count(*) over (order by k range 1 preceding)                       | 1 3 3 1 1
          count(*) over (order by k desc range between 3 preceding and 1 preceding) | 2 1 1 0 1
          sum(v) over (order by id rows between 2 preceding and 1 preceding) | null 10 10 30 60
          count(distinct v) over (order by id)                               | 1 1 2 2 3
          sum(id) over (order by k range unbounded preceding exclude ties)   | 1 3 4 10 15
          percent_rank() over (order by k)                                   | 0.0 0.25 0.25 0.75 1.0
          cume_dist() over (order by k)                                      | 0.2 0.6 0.6 0.8 1.0
          min(v) over (order by id rows between 1 following and 2 following) | 30 30 0 0 null
          max(cast(v as varchar)) over (order by id rows 1 preceding)        | 10 10 30 30 30
          sum(v / 4.0e0) over (order by id rows 1 preceding)                 | 2.5 2.5 7.5 15.0 7.5
          sum(v * 0.5) over (order by id rows between 1 preceding and 1 following exclude current row) | null 20.0 15.0 15.0 15.0
          count(v) over (order by k range between unbounded preceding and unbounded following exclude group) | 3 3 3 3 3
          count(distinct v) over (order by id rows between 1 preceding and 1 following) | 1 2 1 2 2
          count(distinct v) over (order by id rows between 3 following and 9 following) | 2 1 0 0 0
          nth_value(k, 2) over (order by k range between current row and unbounded following exclude ties) | 2 5 5 null null
          lead(v, 2) ignore nulls over (order by id)                         | 30 30 0 null null
          bit_xor(v) over (order by id)                                      | 10 10 20 10 10
          bit_and(nullif(v, 10)) over (order by id)                          | null null 30 30 0
          min(v > 10) over (order by id rows 1 preceding)                    | false false true true false
          ntile(3) over (order by id)                                        | 1 1 2 2 3
          rank() over (partition by 'a' order by 1 + 1)                      | 1 1 1 1 1
          count(*) over (partition by k, v)                                  | 1 1 1 1 1
          count(*) over (partition by row(k, 1))                             | 1 2 2 1 1
          case when k > 1 then row(k, v) end is null                         | true false false false true
          case when id > 9 then 1 / 0 else id end                            | 1 2 3 4 5
          v = 0 or 60 / v > 2                                                | true null false false true
          coalesce(k, 10 / (id - 1))                                         | 1 2 2 5 2
          """)
  void computesAColumn(String column, String expected) throws SQLException {
    assertThat(rows(WITH + "select " + column + " from t order by id"), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select count(*) from t where id > 9 group by rollup(k)                    | 0
          select count(distinct multiset[id, 3 - id]) from t where id < 3           | 1
          select count(*) from t where id < 3 group by multiset[id, 3 - id]         | 2
          select id from t where multiset[id, 3 - id] = multiset[1, 2] order by id  | 1 2
          select count(distinct array[multiset[id, 3 - id]]) from t where id < 3    | 1
          select count(*) from t where id < 3 group by row(1, multiset[id, 3 - id]) | 2
          select count(*) from t where id < 3 group by map['a', multiset[id, 3 - id]] | 2
          select count(*) from t where id < 3 group by map['a', row(1, 2)]          | 2
          select count(*) from t where array[multiset[id, 3 - id]] = array[multiset[1, 2]] | 2
          select count(*) from t where array_contains(array[multiset[id, 3 - id]], multiset[1, 2]) | 2
          select count(*) from t where multiset[multiset[3], multiset[id, 3 - id]] = multiset[multiset[1, 2], multiset[3]] | 2
          select count(*) from t where row(1, multiset[id, 3 - id]) = row(1, multiset[1, 2]) | 2
          select count(*) from t where id < 2 and id * 2000000000 > 0               | 1
          select count(*) from t where id > 1 or id * 2000000000 > 0                | 5
          select case when id = 1 then id else 2147483647 + 1 end from t where id = 1 | 1
          select -2147483647 - id, 2147483646 + id, id / -1, abs(-id), id * null from t where id = 1 | -2147483648,2147483647,-1,1,null
          select distinct avg(2147483640 + id) over (), var_pop(100000 + id) over () from t | 2147483643,2
          select id from t where k = any('{1, 5}') or id > all('{4}') order by id   | 1 4 5
          select a.id, b.id from t a right join t b on a.k = b.k and a.id < b.id order by 2 | null,1 null,2 2,3 null,4 null,5
          select count(*), count(a.id), count(b.id) from t a full join t b on a.k = b.k and a.id < b.id | 9,5,5
          select count(*) from (select k from t) a right join (select k from t) b on a.k > b.k | 7
          select listagg(cast(v as varchar), '-') within group (order by id desc), listagg(distinct cast(k as varchar)) from t | 0-30-30-10,1,2,5
          select listagg(cast(v as varchar)) filter (where id = 2) from t           | null
          select (k, v) in (select k, v from t where id = 2) from t order by id     | false null null false null
          select (id, v) in (select id, 30 from t) from t order by id               | false null true true false
          select count(*) from t a join t b on b.k is null and a.k * 1.0 is null or a.k * 1.0 = b.k | 7
          select count(*) from t where case when k = 2 then 1 else 0 end = 0        | 3
          select count(*) from t where case when k = 2 then 1 else 1 end = 1        | 5
          select count(*) from t where not ((k = 2) is true)                        | 3
          select count(*) from t where not (id = all (select id from t))            | 5
          select count(*) from t left join (values (1, 0)) b(j, w) on k = j where w in (w, 2) and ((j = w) is distinct from true) not in (3 = 1, false) | 1
          select count(*) from t left join (values (1, 0)) b(j, w) on k = j where w = 0 and (j < 2) < ((j < 2) in (true, true)) | 0
          select a.id, b.id from t a asof join t b match_condition a.id >= b.id on a.k = b.k and a.v = b.v order by 1 | 1,1 3,3 4,4
          select round(id), round(id, 1), round(id * 25, -1), round(-id * 25, -1), round(id, -99) from t where id = 1 | 1,1,30,-30,0
          select count(*) from t where (k = 2) = true or 1 = 1                      | 5
          select count(*) from t a join t b on a.k = b.k or a.v is null and b.k is null | 7
          select count(*) from t a join t b on a.k = b.k or a.k is null             | 11
          select count(b.id) from t a left join t b on a.id = b.k or a.id is null and b.k is null | 4
          select count(*) from t group by grouping sets ((), ())                    | 5 5
          select k, count(*) from t where k = 2 group by grouping sets (k, k)       | 2,2 2,2
          select count(distinct v), sum(distinct k) from t group by rollup(id > 2) order by 1, 2 | 1,3 2,7 3,8
          select count(distinct v) filter (where id > 1), count(*) from t           | 2,5
          select sum(k) within distinct (k), sum(k) from t                          | 8,10
          select listagg(id) within group (order by row(k, -id)) from t where id < 4 | 1,3,2
          select arg_max(id, k) filter (where id < 2) from t                        | 1
          select avg(2147483640 + id) from t                                        | 2147483643
          select percentile_cont(0.5) within group (order by cast(v as double)) from t | 20.0
          select percentile_disc(0.5) within group (order by v desc) from t         | 30
          select count(*) from (select distinct row(k, 1) from t)                   | 4
          select count(*) from (select row(k, 1) from t intersect select row(id, 1) from t) | 3
          select count(distinct x) from (select (k - 2) * 0e0 as x from t group by (k - 2) * 0e0) | 1
          select count(*) from t a join t b on a.k is not distinct from b.k         | 7
          select count(*) from t a full join t b on a.k = b.k and a.v = b.v         | 7
          select count(*) from t a join t b on a.id / 2.0 = b.k                     | 3
          select count(*) from t a join t b on cast(a.id as bigint) = cast(b.k as smallint) | 4
          select count(*), count(b.id) from t a left join t b on a.id < b.k         | 7,6
          select id from t where id * 1.5 between 2 + 1 and 5.0 - 0.5 and k = 3 - 1 and v > 0 | 3
          select count(*) from t where v <> 0 and 60 / v > 2                        | 1
          select count(*) from (select count(*) as n from t) where 1 = 0            | 0
          select count(*) from (select rand() as r from t, t u) where r < 0.5 and r > 0.5 | 0
          select count(*) from t, unnest(case when k > 2 then array[1, 2] end) with ordinality | 2
          select id from t where id > 4 limit 9000000000                            | 5
          select count(*) from (select a.id = 1 or b.v = 30 as f, b.id = 5 or a.k = 5 as g from t a left join t b on a.id = b.k) where f or g | 4
          select count(*) from t tablesample system(100)                            | 5
          """)
  void runsAQuery(String query, String expected) throws SQLException {
    assertThat(rows(WITH + query), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avg(x)           | 9.3
          var_pop(y)       | 1.6
          stddev_samp(x)   | 0.1
          covar_pop(x, y)  | 0.0
          avg(y)           | 1.7
          stddev_pop(y)    | 1.2
          """)
  void takesMeansOfDecimalsWhoseSumOutgrowsTheirType(String call, String expected)
      throws SQLException {
    String decimals =
        "(select cast(9 + a.id / 10.0 as decimal(2, 1)) as x, cast(b.v / 10 as decimal(2, 1)) as y from t a, t b, t c)";
    for (String over : List.of("", " over ()")) {
      assertThat(
          rows(
              WITH + "select distinct cast(" + call + over + " as decimal(9, 1)) from " + decimals),
          is(expected));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (a.k = b.k) is true                           | 6
          (a.k = b.k) = true or 1 = 0                   | 6
          not (a.k <> b.k)                              | 6
          not (a.k <> b.k or a.v <> b.v)                | 3
          not (a.k is distinct from b.k)                | 7
          case when a.k = b.k then true else false end  | 6
          case when a.k = b.k then 1 else 0 end = 1     | 6
          a.k = b.k or a.k is null and b.k is null      | 7
          a.k * 1.0 is not distinct from b.k * 1.00     | 7
          """)
  void findsTheKeyOfAJoinInAGeneratedCondition(String condition, String count) throws SQLException {
    String query = WITH + "select count(*) from t a join t b on " + condition;
    assertThat(rows(query), is(count));
    assertThat(
        rows("explain plan for " + query),
        matchesPattern(
            "(?s).*HashJoin\\(condition=\\[(AND\\()?(=|IS NOT DISTINCT FROM)\\(\\$\\d+, \\$\\d+\\).*"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.id > b.k  | null 1 2 2 2
          a.id >= b.k | 1 2 2 2 4
          a.id < b.k  | 2 4 4 4 null
          a.id <= b.k | 1 2 4 4 4
          a.k > b.id  | null 1 1 4 null
          a.k < b.v   | 1 1 1 1 null
          """)
  void findsTheNearestRowOfAnAsofJoin(String match, String expected) throws SQLException {
    String side = "(select *, 0 as g from t)";
    String join =
        "select b.id from %s a left asof join %s b match_condition %s on a.g = b.g order by a.id";
    assertThat(rows(WITH + join.formatted(side, side, match)), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b.k < a.id               | false true true true true
          a.k < b.id               | true true true false false
          b.k >= a.id and b.id < 4 | true true false false false
          a.id >= b.v + 2          | false true true true true
          b.k > a.id and b.id > 4  | false false false false false
          b.k > a.id and b.id > 9  | false false false false false
          """)
  void decidesAnInequalityInExistsByAnExtreme(String condition, String expected)
      throws SQLException {
    String exists = "exists (select 1 from t b where " + condition + ")";
    assertThat(rows(WITH + "select " + exists + " from t a order by id"), is(expected));
    String unmatched = WITH + "select count(*) from t a where not " + exists;
    assertThat(
        rows(unmatched),
        is(String.valueOf(Stream.of(expected.split(" ")).filter("false"::equals).count())));
    assertThat(rows("explain plan for " + unmatched), matchesPattern("(?s).*(MIN|MAX).*"));
  }

  @Test
  void refusesKeysOfWithinDistinctThatDoNotDetermineTheValue() {
    Exception e =
        assertThrows(
            SQLException.class, () -> rows(WITH + "select sum(id) within distinct (k) from t"));
    assertThat(e.getMessage(), containsString("More than one distinct value"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum(2147483640 + id)", "sum(2147483640 + id) over (order by id)"})
  void failsRatherThanWrapASumRound(String sum) {
    Exception e = assertThrows(SQLException.class, () -> rows(WITH + "select " + sum + " from t"));
    assertThat(e.getMessage(), containsString("out of range"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 2147483647 + id from t",
        "select -2147483647 - id from t",
        "select id * 2000000000 from t",
        "select 9223372036854775807 + id from t",
        "select -9223372036854775807 - id from t",
        "select id * 4611686018427387904 from t",
        "select cast(id as tinyint) * cast(100 as smallint) * cast(100 as tinyint) from t",
        "select -(-2147483647 - id) from t where id = 1",
        "select abs(-2147483647 - id) from t where id = 1",
        "select round(2147483646 + id, -1) from t where id = 1",
        "select (-2147483647 - id) / -1 from t where id = 1",
        "select id from t where id * 2000000000 < 0",
        "select a.id from t a join t b on a.id * 2000000000 = b.id",
        "select a.id from t a join t b on a.id * 2000000000 < b.id",
        "select max(id * 2000000000) over () from t",
        "select * from t match_recognize (order by id measures a.id * 2000000000 as m pattern (a) define a as true)"
      })
  void failsRatherThanWrapArithmeticRound(String query) {
    SQLException e = assertThrows(SQLException.class, () -> rows(WITH + query));
    assertThat(e.getMessage(), containsString("is out of range for a whole number"));
    assertThat(e.getSQLState(), is("22003"));
  }

  @Test
  void computesARandomSharedQueryOnce() throws SQLException {
    assertThat(
        rows(
            "with r as (select rand() as x from item) select count(*) from r, r s where r.x = s.x"),
        is("3"));
  }

  @Test
  void computesASharedQueryAgainForEachExecution() throws SQLException {
    String sql =
        "with s as (select sum(quantity) as n from sale where quantity > ?) "
            + "select a.n + b.n from s a, s b";
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setInt(1, 60);
      assertThat(Shop.rows(statement.executeQuery()), contains("200"));
      statement.setInt(1, 0);
      assertThat(Shop.rows(statement.executeQuery()), contains("302"));
    }
  }

  @Test
  void keepsTheColumnsAndConstantsOfQueriesThatShareCode() throws SQLException {
    try (PreparedStatement first =
            connection.prepareStatement("select item_id from sale where quantity > 60");
        PreparedStatement second =
            connection.prepareStatement("select quantity from sale where item_id > 1")) {
      assertThat(Shop.rows(second.executeQuery()), contains("1"));
      assertThat(rows("select quantity from sale where item_id > 0"), is("100 50 1"));
      assertThat(Shop.rows(first.executeQuery()), contains("1"));
    }
  }

  @Test
  void startsASeededGeneratorAfreshInEachStatement() throws SQLException {
    String sql = "select rand_integer(7, 1000000) from sale";
    assertThat(rows(sql), is(rows(sql)));
  }

  @Test
  void keepsRecursiveQueriesOfOneNameApart() throws SQLException {
    String count =
        "(with recursive r(n) as (values 1 union all select n + 1 from r where n < %d) "
            + "select n from r)";
    assertThat(
        rows("select count(*) from " + count.formatted(3) + " a, " + count.formatted(4) + " b"),
        is("12"));
  }

  @Test
  void stopsAnEndlessRecursionAtItsLimit() throws SQLException {
    assertThat(
        rows(
            "with recursive r(n) as (values 1 union all select n + 1 from r) select * from r limit 3"),
        is("1 2 3"));
  }
}

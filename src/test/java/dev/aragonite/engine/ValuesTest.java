package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Casts, the order of values, and functions of text, on values at the edges of their types. */
class ValuesTest {
  private static final String TABLES =
      """
      with t(n, nan, tree, ts) as (values (3, cast('NaN' as double), 'a' || chr(127794) || 'b',
          timestamp '1969-07-20 20:17:40.750')),
        f(id, x) as (values (1, cast('NaN' as double)), (2, cast('-0' as double)), (3, 0e0),
          (4, cast('-Infinity' as double)), (5, cast('Infinity' as double))),
        u(id, x) as (values (1, cast('f0000000-0000-0000-0000-000000000000' as uuid)),
          (2, cast('10000000000000000000000000000000' as uuid))),
        s(id, x) as (values (1, chr(127794) || ''), (2, chr(65313) || ''))
      """;

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE + "fun=standard,postgresql,spark");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  private static String rows(String query) throws SQLException {
    return String.join("; ", Shop.rows(connection, TABLES + query));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          cast(ts + cast(n as interval hour) as varchar)              # 1969-07-20 23:17:40.750
          cast(cast(n + 0.5 as interval day) as varchar)              # +3
          cast(n * interval '20' hour as interval day) = interval '2' day # true
          cast(n * interval '0.5' second as decimal(4, 2))            # 1.50
          cast(cast(n || '.25' as interval second) as varchar)        # +3.250000
          cast(cast(ts as timestamp(1)) as varchar)                   # 1969-07-20 20:17:40.8
          cast(ts as time(0)) = time '20:17:41'                       # true
          cast(cast(n * 0 as decimal(12, 8)) as varchar)              # 0.00000000
          bitxor(nullif(n, 0), 6) + bitor(nullif(n, 0), 8)            # 16
          cast(n - 0.5 as int) * 10 + cast(n - 0.5e0 as int) + cast(2.5e0 as int) # 34
          cast(cast(time '10:00:00.7' as time(0)) as varchar)         # 10:00:01
          cast(cast(ts as date) + n * interval '10' hour as varchar)  # 1969-07-21 06:00:00
          (ts - interval '1' day, ts) overlaps (ts, interval '1' day) # false
          (ts, ts) overlaps (ts + interval '1' day, ts)               # true
          string_to_array('left,x', ',')[n - 1] || '.'                # x.
          cast(cast(timestamp '1969-12-31 10:00:59' as timestamp) as time(3)) = time '10:00:59' # true
          cast(-0.25 as varchar)                                      # -0.25
          cast(cast(0.1 as real) as decimal(12, 10))                  # 0.1000000000
          cast(1234567890123456.78 / (n - 2) as decimal(18, 2))       # 1234567890123456.78
          to_char(ts - interval '6' month, 'WW "WW" FMWW')            # 03 WW 3
          cast(cast('1:2:3.5' as time(3) format 'HH24:MI:SS.FF3') as varchar) # 01:02:03.500
          cast(cast(99999999999 as real) as bigint)                   # 99999997952
          timestampdiff(month, ts + interval '11' day, date '1969-10-01') # 2
          cast(round(n * -0.1e0) as varchar)                          # -0E0
          interval '1' hour / (n + 1)                                 # +0:15:00.000000
          regexp_replace(chr(10) || 'b', '[^a]', '', 'gn') = chr(10)  # true
          log10(1000) = n                                             # true
          round(nan, 2)                                               # NaN
          extract(epoch from ts)                                      # -14182940
          timestampdiff(month, ts, timestamp '1969-06-20 21:00:00')   # 0
          char_length(tree) || position('b' in tree)                  # 33
          substring(tree from 3) || right(tree, 1)                    # bb
          char_length(cast(tree as char(5)))                          # 5
          translate(tree, chr(127794), '-')                           # a-b
          lpad(nullif(tree, tree), 2) is null                         # true
          regexp_replace(tree, 'x*', '-', 'g') = '-a-' || chr(127794) || '-b-' # true
          cardinality(string_to_array('a.b.', '.'))                   # 3
          tree like 'a_b'                                             # true
          tree similar to 'a.b'                                       # false
          '^1' similar to '^[[:digit:]]'                              # true
          repeat('a', 80) like repeat('%a', 30) || '%z'               # false
          concat_ws('/', 'on', cast(ts as date))                      # on/1969-07-20
          json_array(ts, array[cast(ts as date)])  # ["1969-07-20T20:17:40.750",["1969-07-20"]]
          map[1, 2, n, 4] = map[n, 4, 1, 2]                           # true
          array_max(array[nan, 1e0]) = any (array[nan])               # true
          """)
  void computes(String call, String expected) throws SQLException {
    assertThat(rows("select " + call + " from t"), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          select avg(id), sum(2147483640 + id) from u            # 1.5000000000000000,4294967283
          select avg(x) from (values 0.05, 0.05, 0.1) t(x)       # 0.06666666666666667
          select avg(9223372036854775800 + id) > 0 from f        # true
          select percentile_cont(0.5) within group (order by id) = 1.5 from u # true
          select percentile_disc(0.5) within group (order by 'k' || id) from f # k3
          select coalesce(cast(0.0000000001 as decimal(19, 10)), 5000000000) > 0 # true
          select '[' || case when n = 3 then 'elm' else 'poplar' end || ']' from t # [elm]
          select cast(n as char(4)) = cast(n as varchar), cast(n as char(4)) in ('3 ', '45') from t # true,true
          select cast(ts as timestamp) = ts, cast(ts as timestamp(0)) = '1969-07-20 20:17:40.7' from t # true,false
          select cast(16777216 as real) = 16777214 + n from t    # false
          select id from u where x = 'F0000000000000000000000000000000' # 1
          select char_length('森🌲'), '森' = U&'\\68EE'          # 2,true
          select lag(cast(id as smallint), 1, 70000) over (order by id) from u # 70000; 1
          select array[7, 8][cast(id as bigint)], map[1.5, 'x', 2.0, 'y'][id] from u # 7,null; 8,y
          select repeat('ab', count(*)) from u                   # abab
          select interval '1.5' second, timestamp '2001-01-01 00:00:00' + interval '0.25' second # +1.500000,2001-01-01 00:00:00.25
          select sign((select null)), (select null) * 2          # null,null
          select json_value('[2, "x"]', '$[' || (id - 1) || ']' returning double default -1 on error) from u # 2.0; -1.0
          """)
  void hasTypesThatLoseNothing(String query, String expected) throws SQLException {
    assertThat(rows(query), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          select id from f order by x, id desc                                # 4; 3; 2; 5; 1
          select id from f order by x desc limit 2                            # 1; 5
          select id from f where x > 1e300                                    # 1; 5
          select count(*) from f a, f b where a.x = b.x or a.id = 0           # 7
          select max(x) from f where id = 4                                   # -Infinity
          select arg_min(id, x) from f where id = 5                           # 5
          select max(x) over (order by id) from f where id < 3                # NaN; NaN
          select count(*) over (partition by x) from f where id in (2, 3)     # 2; 2
          select count(*) from (select round(n * 0.50, 1) from t union select 1.50) # 1
          select id from u order by x                                         # 2; 1
          select id from s order by x                                         # 2; 1
          select id from s where x = (select max(x) from s)                   # 1
          select sum(id * interval '1' hour) = interval '15' hour from f      # true
          select avg(id * interval '1' day) over () = interval '36' hour from u # true; true
          """)
  void hasOneOrderAndOneEquality(String query, String expected) throws SQLException {
    assertThat(rows(query), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          cast('12:60:00' as time)                         # 22000 # '12:60:00' is not a valid TIME
          cast('2021-06-31' as date format 'YYYY-MM-DD')   # 22000 # is not a valid DATE
          cast(n || 'f' as real)                           # 22018 # '3f' is not a valid REAL
          cast(' ' as decimal(4, 1))                       # 22018 # is not a valid DECIMAL
          cast('1e999999999' as decimal(4, 1))             # 22003 # out of range
          cast('1-2-3-4-5' as uuid)                        # 22000 # is not a valid UUID
          cast(nan as smallint)                            # 22003 # NaN is out of range
          cast(1e300 * n as real)                          # 22003 # out of range for REAL
          ts + n * interval '99' year * 40                 # 22000 # years run from 1 to 9999
          timestamp_seconds(n * 100000000000)              # 22000 # years run from 1 to 9999
          ts < timestamp '2001-01-01 00:00:00.0001'        # 0A000 # finer than a millisecond
          ln(cast(n as any))                               # 0A000 # Running LN on (ANY)
          replace(tree, 'a', x'ab')                        # 0A000 # Running REPLACE on
          (select single_value(id) from f)                 # 21000 # more than one value
          (n > 0) = 2                                      # 42846 # only a literal 0 or 1
          lpad(cast(tree as any), 7)                       # 42883 # Cannot apply 'LPAD'
          tree like 'a!' escape '!'                        # 22000 # Invalid escape sequence
          tree similar to '(a'                             # 22000 # '(a' is not a valid pattern
          """)
  void refuses(String call, String state, String reason) {
    SQLException refusal =
        assertThrows(SQLException.class, () -> rows("select " + call + " from t"));
    assertThat(refusal.getMessage(), containsString(reason));
    assertThat(refusal.getSQLState(), is(state));
  }

  @Test
  void addsMonthsToAnInstantInTheConnectionsZone() throws SQLException {
    String sum =
        "values cast(cast(cast(timestamp '2020-03-01 01:00:00.5' as timestamp(3) with local time zone)"
            + " + interval '1' month as timestamp(3)) as varchar)";
    try (Connection india = Shop.connect(Shop.ARAGONITE + "timeZone=Asia/Kolkata")) {
      assertThat(Shop.rows(india, sum), is(List.of("2020-04-01 01:00:00.500")));
    }
  }

  @Test
  void aPatternOfSparksStopsAtTheTimeout() throws SQLException {
    try (Connection spark = DriverManager.getConnection("jdbc:aragonite:profile=spark");
        Statement statement = spark.createStatement()) {
      statement.setQueryTimeout(1);
      String sql = "select split(repeat('a', 80), repeat('.*a', 30) || 'z')";
      assertThrows(SQLTimeoutException.class, () -> statement.executeQuery(sql).next());
    }
  }

  /** Each of these would run for years. */
  @ParameterizedTest
  @ValueSource(strings = {"similar to repeat('%a', 30) || 'z'", "rlike repeat('.*a', 30) || 'z'"})
  void aPatternStopsAtTheTimeout(String test) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      SQLException stop =
          assertThrows(
              SQLException.class,
              () -> statement.executeQuery("values repeat('a', 80) " + test).next());
      assertThat(stop.getSQLState(), is("HYT00"));
    }
  }
}

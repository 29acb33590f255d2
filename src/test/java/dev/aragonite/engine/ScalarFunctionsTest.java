package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls on dates, times and text that stock Calcite gets wrong or fails on. */
class ScalarFunctionsTest {
  private static final String ROW =
      """
       from (values (date '2000-01-01', timestamp '2000-01-03 11:00:01.250', time '10:20:30.5',
         interval '1' hour, 'abc')) t(d, ts, tm, i, s)
      """;

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE + "fun=standard,bigquery");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          timestampdiff(hour, d, ts)                                    | 59
          timestampdiff(day, ts, d)                                     | -2
          timestampdiff(month, date '1999-10-15', ts)                   | 2
          timestampdiff(millisecond, d, ts)                             | 212401250
          timestampdiff(microsecond, tm, time '10:20:30')               | -500000
          timestampdiff(nanosecond, d, ts)                              | 212401250000000
          timestamp_diff(ts, timestamp '2000-01-03 11:00:00', millisecond) | 1250
          timestampdiff(week, date '1900-01-01', d)                     | 5217
          timestampdiff(decade, date '1975-06-01', d)                   | 2
          timestampdiff(week, d, cast(null as date))                    | null
          floor(d to hour)                                              | 2000-01-01
          ceil(d to second)                                             | 2000-01-01
          ceil(d to decade)                                             | 2000-01-01
          ceil(d + interval '1' day to decade)                          | 2010-01-01
          cast(ceil(ts to century) as date)                             | 2001-01-01
          cast(ceil(timestamp '2001-01-01 00:00:00' to millennium) as date) | 2001-01-01
          extract(isoweek from d)                                       | 52
          cast(ts as varchar)                                           | 2000-01-03 11:00:01.250
          cast(tm as varchar)                                           | 10:20:30.5
          cast(ts as varchar(10))                                       | 2000-01-03
          cast(floor(ts to second) as varchar)                          | 2000-01-03 11:00:01
          cast(ts + i * 1.5 as varchar)                                 | 2000-01-03 12:30:01.250
          cast(ts - 0.25e0 * i as varchar)                              | 2000-01-03 10:45:01.250
          d + interval '3' month / 1.5                                  | 2000-03-01
          cast(s as char(5)) between 'a' and 'abc'                      | true
          concat('a', chr(10), 'b') like 'a_b'                          | true
          concat('a', chr(10), 'b') like concat('_', chr(13), 'b')      | false
          concat(s, chr(13), '_') like concat(s, '_#_') escape '#'      | true
          overlay(s placing 'xyz' from 2)                               | axyz
          overlay(s placing 'x' from 9 for 2)                           | abcx
          overlay(s placing 'xy' from 2 for 0)                          | axybc
          """)
  void computes(String call, String expected) throws SQLException {
    assertThat(Shop.rows(connection, "select " + call + ROW), contains(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cast(floor(instant to day) as timestamp)            | 2020-01-01 00:00:00
          cast(ceil(instant to hour) as timestamp)            | 2020-01-01 23:00:00
          cast(timestamp_trunc(instant, month) as timestamp)  | 2020-01-01 00:00:00
          extract(hour from instant)                          | 22
          extract(minute from instant)                        | 10
          extract(day from instant)                           | 1
          extract(epoch from instant)                         | 1577896800
          """)
  void readsAnInstantInTheConnectionsZone(String call, String expected) throws SQLException {
    String row =
        " from (values cast(timestamp '2020-01-01 22:10:00' as timestamp with local time zone)) t(instant)";
    try (Connection india =
        Shop.connect(Shop.ARAGONITE + "fun=standard,bigquery;timeZone=Asia/Kolkata")) {
      assertThat(Shop.rows(india, "select " + call + row), contains(expected));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          floor(tm to year)                             | 0A000 | A time has no YEAR
          floor(ts to dow)                              | 0A000 | DOW is not a unit to round to
          extract(epoch from interval '1' month)        | 0A000 | no fixed number of seconds
          timestampdiff(millisecond, date '1999-01-01', d) | 22003 | out of range
          i / 0.0                                       | 22012 | zero
          overlay(s placing 'x' from 0)                 | 22000 | position 1 or later
          """)
  void refuses(String call, String state, String reason) {
    SQLException refusal =
        assertThrows(SQLException.class, () -> Shop.rows(connection, "select " + call + ROW));
    assertThat(refusal.getMessage(), containsString(reason));
    assertThat(refusal.getSQLState(), is(state));
  }
}

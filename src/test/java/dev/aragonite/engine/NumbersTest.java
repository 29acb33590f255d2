package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.util.Holder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Comparisons and statistics in which Calcite loses digits, with their right values. */
class NumbersTest {
  /** Amounts with all 19 digits, and a whole number that has as many. */
  private static final String AMOUNTS =
      """
      with t(id, amount, big) as (values
        (1, cast(0 as decimal(19, 2)), 0), (2, 1.25, 1),
        (3, 12345678901234567.12, 1234567890123456789), (4, null, null))
      """;

  /** Pairs that lie close together, far from zero; one is repeated, and two lack a value. */
  private static final String PAIRS =
      """
      with p(id, a, b) as (values
        (1, 10, 30), (2, 20, null), (3, 40, 90), (4, null, 50), (5, 70, 0), (6, 40, 90)),
      t(id, x, y) as (select id, cast(a + 1000000000 as %1$s), cast(b + 1000000000 as %1$s) from p)
      """;

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE);
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          amount = 0.001                                            | ''
          amount <> 0.001                                           | 1 2 3
          amount < 1.251                                            | 1 2
          amount between 0.001 and 1.249                            | ''
          amount in (0.001, 1.250)                                  | 2
          amount = 0.001 or amount = 1.251 or amount = 2            | ''
          (amount, 1) in ((0.001, 1), (1.25, 1))                    | 2
          amount is not distinct from 0.001                         | ''
          nullif(amount, 0.001) is null                             | 4
          amount in (select 0.001)                                  | ''
          amount > all (select 1.249)                               | 2 3
          exists (select 1 from (values 0.001, 1.25) u(v) where v = amount) | 2
          amount / 7000000000 > big - big                           | 2 3
          big > 0.5                                                 | 2 3
          big in (0.5, 1234567890123456789)                         | 3
          big = amount                                              | 1
          """)
  void comparesExactNumbersInAllTheirDigits(String condition, String ids) throws SQLException {
    assertThat(rows(AMOUNTS + "select id from t where " + condition + " order by id"), is(ids));
    assertThat(
        rows(
            AMOUNTS
                + "select id from (select id, "
                + condition
                + " as ok from t limit 9) where ok"),
        is(ids));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stddev_pop(x)       | 0.4714045207910317
          var_samp(x * 0.000000001) | 0.0000000000000000003333333333333333
          avg(x * 0.001)      | 0.0006666666666666667
          avg(x * 3)          | 2.0000000000000000
          """)
  void givesAMeanOrASpreadTheDigitsOfAQuotient(String call, String expected) throws SQLException {
    for (String window : List.of("", " over ()")) {
      String sql =
          "select distinct cast(%s%s as varchar) from (values 0, 1, 1) t(x)"
              .formatted(call, window);
      assertThat(Shop.rows(connection, sql), is(List.of(expected)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          abs(mode(x))                                       | 0.0
          percentile_cont(0.05) within group (order by x)    | -Infinity
          percentile_cont(0.95) within group (order by x)    | Infinity
          percentile_cont(0.5) within group (order by x)     | 1.0
          """)
  void takesZerosForEqualAndInfinitiesForNumbers(String call, String expected) throws SQLException {
    String numbers =
        "select cast(s as double) x from (values '-Infinity', '2', '2', '0', '-0', '0', '5', 'Infinity') t(s)";
    assertThat(
        Shop.rows(connection, "select %s from (%s)".formatted(call, numbers)),
        is(List.of(expected)));
  }

  @Test
  void joinsExactNumbersInAllTheirDigits() throws SQLException {
    assertThat(
        rows(AMOUNTS + "select id from t join (values 0.001, 1.25, 1.251) u(v) on amount = v"),
        is("2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          var_pop(x)                                | 424
          var_samp(x)                               | 530
          stddev_pop(x) filter (where id in (1, 3)) | 15
          stddev_samp(x) filter (where id = 1)      | null
          var_samp(distinct x)                      | 700
          covar_pop(x, y)                           | -225
          covar_samp(x, y) filter (where id < 4)    | 900
          regr_sxx(x, y)                            | 6075
          regr_syy(x, y) filter (where id < 6)      | 1800
          var_pop(x) filter (where id > 9)          | null
          """)
  void takesTheSpreadOfValuesThatLieCloseTogether(String call, String expected)
      throws SQLException {
    for (String type : List.of("integer", "bigint", "decimal(12, 2)", "double")) {
      assertThat(
          type, rows(PAIRS.formatted(type) + "select " + rounded(call) + " from t"), is(expected));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          var_pop(x) over (order by id rows 1 preceding)                         | 0 25 100 0 0 225
          stddev_samp(x) over (order by id rows between 1 following and 3 following) | 14 21 21 21 null null
          covar_pop(x, y) over (order by id)                                     | 0 0 450 450 -300 -225
          regr_sxx(x, y) over (order by id rows 2 preceding exclude current row) | null 0 0 0 0 0
          var_samp(distinct x) over ()                                           | 700 700 700 700 700 700
          """)
  void takesTheSpreadOfEachFrame(String call, String expected) throws SQLException {
    for (String type : List.of("decimal(12, 2)", "double")) {
      assertThat(
          type,
          rows(PAIRS.formatted(type) + "select " + rounded(call) + " from t order by id"),
          is(expected));
    }
  }

  @Test
  void takesTheSpreadOfEachFrameUnderAHostsProgram() throws SQLException {
    Consumer<Holder<Program>> standard = holder -> holder.set(Programs.standard());
    try (Hook.Closeable hook = Hook.PROGRAM.addThread(standard)) {
      assertThat(
          Shop.rows(connection, "select var_pop(v) over (order by v) from (values 1e0, 3e0) t(v)"),
          contains("0.0", "1.0"));
    }
  }

  private static String rounded(String call) {
    return "cast(round(cast(" + call + " as double)) as integer)";
  }

  private static String rows(String sql) throws SQLException {
    return String.join(" ", Shop.rows(connection, sql));
  }
}

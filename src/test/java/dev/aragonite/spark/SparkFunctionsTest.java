package dev.aragonite.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.testing.SparkFixtures;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the profile's functions, operators and casts to answers that Spark gave. */
class SparkFunctionsTest {
  private static final String SAMPLE =
      """
      values (1, 1, 1.50, 'b', true, 2.0D), (1, 2, 2.25, 'a', false, 4.5D), (1, 2, null, null, null, 5D),
        (1, 7, 9.10, 'c', true, null), (2, null, null, null, null, null), (3, 5, 0.05, '7', true, 1D)
        t(g, i, d, s, b, x)""";

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE + "profile=spark;timeZone=UTC");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  private static String rows(String sql) throws SQLException {
    return String.join(";", Shop.rows(connection, sql));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "expressions.csv", delimiterString = " => ", quoteCharacter = '`')
  void computesAnExpression(String expression, String expected) throws SQLException {
    String sql =
        "select concat('[', nvl(string(%1$s), 'null'), '] ', typeof(%1$s))".formatted(expression);
    if (expected.equals("ERROR")) {
      SQLException error = assertThrows(SQLException.class, () -> rows(sql));
      assertThat(error.getMessage(), error.getSQLState(), matchesPattern("22...|42[78].."));
    } else {
      assertThat(rows(sql), is(expected));
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "aggregates.csv", delimiterString = " => ", quoteCharacter = '`')
  void computesAnAggregate(String call, String expected) throws SQLException {
    assertThat(
        rows("select string(" + call + ") from " + SAMPLE + " group by g order by g"),
        is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      avg(d) => 1.500000;1.500000;1.875000;4.283333
      collect_set(i) => [1];[1, 2];[1, 2];[1, 2, 7]
      first(s) filter (where not b) => null;null;a;a
      last(x, true) => 2.0;5.0;4.5;4.5
      max(struct(i, s)) => {1, b};{2, null};{2, a};{7, c}
      lag(i, 1, 2.5) => 2;1;2;2
      """)
  void computesOverAWindow(String call, String expected) throws SQLException {
    assertThat(
        rows(
            "select string("
                + call
                + " over (order by i, d)) from "
                + SAMPLE
                + " where g = 1 order by i, d"),
        is(expected));
  }

  @Test
  void typesACallAgainWhenItsOperandTurnsNullable() throws SQLException {
    assertThat(
        rows(
            "select k / 2, pmod(k, 2), string(k), count(*) from values (3) t(k) group by rollup(k) order by k"),
        is("null,null,null,1;1.5,1,3,1"));
  }

  @Test
  void keepsATryWhenACallIsTypedAgain() throws SQLException {
    assertThat(
        rows("select try_divide(1, k), try_add(k, 'x') from values (0) t(k) group by rollup(k)"),
        is("null,null;null,null"));
  }

  @Test
  void checksAFunctionThatItCannotRunAndNamesItWhenRun() throws SQLException {
    String sql = "select xpath_int('<a>1</a>', 'a') + 1";
    AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
    assertThat(
        aragonite
            .converter()
            .analyze(aragonite.parse(sql))
            .plan()
            .output()
            .get(0)
            .dataType()
            .toString(),
        is("INTEGER"));
    assertThat(
        assertThrows(SQLException.class, () -> rows(sql)).getMessage(),
        containsString("Running the function 'xpath_int' is not supported"));
  }

  @Test
  void refusesToCutMicroseconds() {
    assertThat(
        assertThrows(
                SQLException.class,
                () -> rows("select try_to_timestamp('2021-03-04 05:06:07.654321')"))
            .getMessage(),
        containsString("fraction of a millisecond"));
  }

  @Test
  void readsTimestampsInTheSessionsZone() throws SQLException {
    try (Connection tokyo = Shop.connect(Shop.ARAGONITE + "profile=spark;timeZone=Asia/Tokyo")) {
      assertThat(
          Shop.rows(
              tokyo,
              "select from_unixtime(0), unix_timestamp('1970-01-02 00:00:00'), hour('2020-01-01 00:00:00Z')"),
          contains("1970-01-01 09:00:00,54000,9"));
    }
  }

  @Test
  void typesParametersByTheSignature() throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement("select lpad(?, ?, '.'), ? / 2")) {
      statement.setString(1, "ab");
      statement.setInt(2, 4);
      statement.setInt(3, 7);
      ResultSet row = statement.executeQuery();
      row.next();
      assertThat(row.getString(1) + " " + row.getString(2), is("..ab 3.5"));
    }
  }

  @Test
  void pointsAtACallThatIsWrong() {
    SparkFixtures.assertFailsAtCarets(
        "select ^pmod(tags, 2)^, ^round(id, id)^ from doc",
        ErrorClass.NO_MATCHING_SIGNATURE,
        ErrorClass.INVALID_CALL);
  }

  @Test
  void suggestsTheProfilesNames() {
    assertThat(
        assertThrows(SQLException.class, () -> rows("select get_json_objekt(1)")).getMessage(),
        containsString("get_json_object"));
  }
}

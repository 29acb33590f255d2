package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterValuesTest {
  private static List<String> run(String sql, Object value) throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      PreparedStatement statement = connection.prepareStatement(sql);
      statement.setObject(1, value);
      return rows(statement.executeQuery());
    }
  }

  static Stream<Arguments> fitting() {
    return Stream.of(
        Arguments.of("timestamp", Date.valueOf("2020-03-04"), "2020-03-04 00:00:00"),
        Arguments.of("timestamp", Timestamp.valueOf("1500-03-04 05:06:07"), "1500-03-04 05:06:07"),
        Arguments.of("timestamp", LocalDateTime.of(2020, 3, 4, 5, 6), "2020-03-04 05:06:00"),
        Arguments.of("timestamp", "2020-03-04 05:06:07", "2020-03-04 05:06:07"),
        Arguments.of("date", Timestamp.valueOf("2020-03-04 00:00:00"), "2020-03-04"),
        Arguments.of("date", LocalDate.of(1960, 3, 4), "1960-03-04"),
        Arguments.of("time", Time.valueOf("05:06:00"), "05:06:00"),
        Arguments.of("integer", " 42", "42"),
        Arguments.of("integer", 42.0, "42"),
        Arguments.of("decimal(3, 2)", 1.15f, "1.15"),
        Arguments.of("double", Double.NaN, "NaN"),
        Arguments.of("varchar", 42L, "42"),
        Arguments.of("varchar", Time.valueOf("05:06:00"), "05:06:00"),
        Arguments.of("boolean", 1, "true"),
        Arguments.of("varbinary", new byte[] {1, 2}, "0102"));
  }

  @ParameterizedTest
  @MethodSource("fitting")
  void convertsAValueToTheParametersType(String type, Object value, String expected)
      throws SQLException {
    assertThat(
        run("select cast(cast(? as " + type + ") as varchar) from item where id = 1", value)
            .get(0)
            .toLowerCase(Locale.ROOT),
        is(expected.toLowerCase(Locale.ROOT)));
  }

  static Stream<Arguments> wider() {
    return Stream.of(
        Arguments.of("count(*) from item where id = ?", (1L << 32) + 1, "0"),
        Arguments.of("min(id) from item where id > ?", 1.5, "2"),
        Arguments.of("id * ? from item where id = 3", new BigDecimal("1.5"), "4.5"),
        Arguments.of(
            "distinct date '2020-03-04' < ? from item",
            Timestamp.valueOf("2020-03-04 05:06:07"),
            "true"));
  }

  @ParameterizedTest
  @MethodSource("wider")
  void aValueBringsAWiderTypeWithIt(String query, Object value, String expected)
      throws SQLException {
    assertThat(run("select " + query, value), is(List.of(expected)));
  }

  static Stream<Arguments> unfit() {
    return Stream.of(Arguments.of("id", "one"), Arguments.of("id", Date.valueOf("1970-01-02")));
  }

  @ParameterizedTest
  @MethodSource("unfit")
  void refusesAValueThatWouldChange(String column, Object value) {
    SQLException error =
        assertThrows(
            SQLException.class, () -> run("select id from item where " + column + " = ?", value));
    assertThat(error.getSQLState(), is("22005"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "code = ?",
        "? = code",
        "code in (?, 'x')",
        "code like ?",
        "? in (select cast(name as varchar(3)) from item)",
        "? in (select cast(name as char(3)) from item)",
        "case code when ? then true else false end",
        "code between ? and 'z'"
      })
  void textIsNotCutToTheLengthOfTheColumnThatItIsComparedWith(String condition)
      throws SQLException {
    for (String type : List.of("varchar(3)", "char(3)")) {
      String sql =
          "select code from (select cast(name as %s) as code from item where id = 2) where %s"
              .formatted(type, condition);
      assertThat(type, run(sql, "saw"), contains("saw"));
      assertThat(type, run(sql, "sawdust"), empty());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select coalesce(code, ?) from t",
        "select nullif(?, code) from t",
        "select lower(upper(?))",
        "select trim(?)",
        "select substring('%' || ? || '%' from 2 for 7)",
        "select replace(?, 'x', 'y')",
        "select coalesce(nullif('saw', ?), 'cut') || 'dust'",
        "select case when code is null then ? else code end from t",
        "select x from (values ('a'), (?)) as v(x) where x <> 'a'"
      })
  void textIsNotCutToTheLengthOfItsNeighbours(String query) throws SQLException {
    String table = "with t as (select cast(name as varchar(3)) as code from item where id = 3) ";
    assertThat(run(table + query, "sawdust"), contains("sawdust"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"? + 1 < ? + ?", "? < ?", "? between ? and ?"})
  void aNumberIsNotGuessedToBeText(String condition) {
    SQLException error =
        assertThrows(SQLException.class, () -> run("select id from item where " + condition, 1));
    assertThat(error.getSQLState(), is("42P18"));
  }

  @Test
  void textIsPaddedForAColumnOfFixedLength() throws SQLException {
    assertThat(run("select id from item where cast(name as char(6)) = ?", "saw"), contains("2"));
  }

  @Test
  void aLimitMayBeWrittenWithAnExponent() throws SQLException {
    assertThat(run("select id from item where id > ? order by id limit 1e0", 1), contains("2"));
  }

  @Test
  void anExplicitCastStillCutsText() throws SQLException {
    assertThat(
        run("select id from item where name = cast(? as varchar(3))", "sawdust"), contains("2"));
  }

  @Test
  void theStreamSettersWithAnIntLengthThrow() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      PreparedStatement statement =
          connection.prepareStatement("select id from item where name = ?");
      InputStream bytes = InputStream.nullInputStream();
      List<Executable> setters =
          List.of(
              () -> statement.setAsciiStream(1, bytes, 0),
              () -> statement.setBinaryStream(1, bytes, 0),
              () -> statement.setCharacterStream(1, new StringReader("saw"), 3),
              () -> statement.setObject(1, bytes),
              () -> statement.setObject(1, bytes, Types.BLOB),
              () -> statement.setObject(1, "saw", Types.NULL));
      setters.forEach(setter -> assertThrows(SQLFeatureNotSupportedException.class, setter));
    }
  }

  static Stream<Arguments> givenAsAType() {
    return Stream.of(
        Arguments.of(4294967301L, Types.INTEGER, "22005"),
        Arguments.of(300, Types.TINYINT, "22005"),
        Arguments.of(1.5, Types.BIGINT, "22005"),
        Arguments.of(2, Types.BOOLEAN, "22005"),
        Arguments.of("five", Types.INTEGER, "22005"),
        Arguments.of(4294967301L, Types.BIGINT, "4294967301"),
        Arguments.of(true, Types.INTEGER, "1"),
        Arguments.of(0.1, Types.DECIMAL, "0.1"),
        Arguments.of(7, Types.VARCHAR, "7"),
        Arguments.of(Date.valueOf("2020-03-04"), Types.DATE, "2020-03-04"),
        Arguments.of(
            Timestamp.valueOf("2020-03-04 05:06:07.123456"),
            Types.TIMESTAMP,
            "2020-03-04 05:06:07.123456"));
  }

  @ParameterizedTest
  @MethodSource("givenAsAType")
  void aValueGivenAsAJdbcTypeIsKeptOrRefused(Object value, int type, String outcome)
      throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      PreparedStatement statement = connection.prepareStatement("values (cast(? as varchar))");
      try {
        statement.setObject(1, value, type);
      } catch (SQLException refusal) {
        assertThat(refusal.getSQLState(), is(outcome));
        return;
      }
      assertThat(rows(statement.executeQuery()), contains(outcome));
    }
  }

  @Test
  void anInstantIsTheSameInAnyForm() throws SQLException {
    Instant instant = Instant.parse("2020-03-04T05:06:07Z");
    try (Connection connection = Shop.connect(Shop.ARAGONITE + "timeZone=Asia/Tokyo")) {
      PreparedStatement statement =
          connection.prepareStatement(
              "values (extract(epoch from cast(? as timestamp with local time zone)))");
      for (Object form :
          List.of(
              instant,
              Timestamp.from(instant),
              instant.atOffset(ZoneOffset.ofHours(-5)),
              LocalDateTime.parse("2020-03-04T14:06:07"))) {
        statement.setObject(1, form);
        assertThat(rows(statement.executeQuery()), contains("" + instant.getEpochSecond()));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id from item limit ?",
        "select id from item order by id offset ? rows",
        "select id from item where id in (select id from item order by id fetch first ? rows only)"
      })
  void aNumberOfRowsIsNeitherNegativeNorNull(String sql) throws SQLException {
    for (Integer count : Arrays.asList(-1, null)) {
      SQLException error = assertThrows(SQLException.class, () -> run(sql, count));
      assertThat(error.getMessage(), startsWith("[INVALID_ROW_COUNT] Parameter 1"));
    }
    assertThat(run(sql, 0).size(), is(sql.contains("offset") ? 3 : 0));
  }

  @Test
  void noSetterLeavesTheEarlierValueInPlace() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      PreparedStatement statement =
          connection.prepareStatement("select id from item where price = ?");
      statement.setDouble(1, 0.1);
      assertThat(rows(statement.executeQuery()), contains("1"));
      statement.setObject(1, new BigDecimal("12.504"), Types.DECIMAL, 2);
      assertThat(rows(statement.executeQuery()), contains("2"));
      statement.setNull(1, Types.DECIMAL, "DECIMAL");
      assertThat(rows(statement.executeQuery()), empty());
      assertThrows(
          SQLFeatureNotSupportedException.class, () -> statement.setClob(1, new StringReader("1")));
    }
  }
}

package dev.aragonite.it.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.cli.Run;
import dev.aragonite.testing.TestDatabase;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A statement gives what the database would give, or an error with nothing changed. */
class PromiseIT {
  private static final String ROWS =
      """
      (1, 17, 9000000000, 12.50, 'a\\b', date '2024-03-03', timestamp '2024-03-09 10:20:30'),
      (2, -7, 3, -0.35, 'x y', date '2021-01-31', timestamp '2021-01-01 00:00:59'),
      (3, null, null, null, null, null, null)""";
  private static final String[] EXPRESSIONS = {
    "i / 2",
    "mod(i, 5)",
    "i * b",
    "round(n / 3, 5)",
    "i / cast(2 as decimal(5, 1))",
    "n * n + i",
    "cast(n as integer)",
    "cast(n as decimal(9, 1))",
    "round(n, 1)",
    "floor(n)",
    "abs(-i)",
    "s || '!'",
    "char_length(s)",
    "substring(s from 2 for 2)",
    "position('y' in s)",
    "upper(s)",
    "s like 'a\\b'",
    "trim(leading 'x' from s)",
    "cast(s as varchar(2))",
    "coalesce(s, 'none')",
    "dayofweek(d)",
    "dayofyear(d)",
    "week(d)",
    "quarter(d)",
    "extract(year from d) / 10",
    "floor(d to week)",
    "floor(d to month)",
    "extract(second from t)",
    "last_day(d)",
    "cast(floor(t to week) as date)",
    "d + interval '1' month",
    "d - interval '3' day",
    "extract(hour from t + interval '90' minute)",
    "timestampdiff(day, date '2020-01-01', d)",
    "sum(b) over (order by k) / 2",
    "avg(n) over ()",
    "rank() over (order by i desc)",
    "i is distinct from 17",
    "(select avg(i) from #)",
    "(select sum(b) / 2 from #)",
    "i in (select i from # x where x.k < 3)",
    "(select count(*) filter (where x.i < o.i) from # x)"
  };

  private static List<String> column(Connection connection, String sql) throws SQLException {
    return Answer.of(connection, sql).rows().stream().map(row -> "" + row.get(0)).toList();
  }

  /** Numbers by value, in the 15 digits that every quotient has right. */
  private static List<String> values(Connection connection, String sql) throws SQLException {
    return Answer.of(connection, sql).rows().stream()
        .map(
            row ->
                row.get(0) instanceof BigDecimal number
                    ? number.round(new MathContext(15)).stripTrailingZeros().toPlainString()
                    : "" + row.get(0))
        .toList();
  }

  private static int update(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return statement.executeUpdate();
    }
  }

  @ParameterizedTest
  @EnumSource
  void givesOneAnswerWhereverAnOperatorRuns(TestDatabase kind) throws SQLException {
    try (TestDatabase.Instance database = kind.create();
        Connection subject = database.through()) {
      database.execute(
          "create table v (k int, i int, b bigint, n decimal(7,2), s varchar(9), d date, t %s)"
              .formatted(kind == TestDatabase.MARIADB ? "datetime" : "timestamp"));
      update(subject, "insert into v values " + ROWS);
      String here =
          "with w as (select k, i, b, cast(n as decimal(7, 2)) n, cast(s as varchar(9)) s, d, t"
              + (" from (values " + ROWS + ") r (k, i, b, n, s, d, t)) ");
      List<String> differences = new ArrayList<>();
      for (String expression : EXPRESSIONS) {
        String sql = "select " + expression + " from # o order by k";
        List<String> there = values(subject, sql.replace("#", "v"));
        List<String> wanted = values(subject, here + sql.replace("#", "w"));
        if (!there.equals(wanted)) {
          differences.add(expression + ": " + there + ", not " + wanted);
        }
      }
      assertThat(differences, is(empty()));
      assertThrows(SQLException.class, () -> column(subject, "select 1 / (k - 1) from v"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void writesTheTableNamedWithItsDefaultsAndExactValues(TestDatabase kind) throws SQLException {
    try (TestDatabase.Instance database = kind.create();
        Connection subject = database.through()) {
      database.execute(
          "create table a11 (k int)",
          "insert into a11 values (7)",
          "create table a_1 (k int, j int default 5, s varchar(40), d date, t %s(6))"
              .formatted(kind == TestDatabase.MARIADB ? "datetime" : "timestamp"));
      String text = "\\' or 1 = 1 -- \\";
      update(subject, "insert into a_1 (k, s) values (1, '" + text.replace("'", "''") + "')");
      assertThat(column(database.direct(), "select s from a_1"), contains(text));
      assertThat(update(subject, "update a_1 set k = j, j = k"), is(1));
      assertThat(column(database.direct(), "select k * 10 + j from a_1"), contains("51"));

      Timestamp fine = Timestamp.valueOf("2020-02-03 04:05:06.000789");
      try (PreparedStatement set = subject.prepareStatement("update a_1 set d = ?, t = ?")) {
        set.setDate(1, Date.valueOf("2020-02-29"));
        set.setTimestamp(2, fine);
        set.executeUpdate();
      }
      try (PreparedStatement query = subject.prepareStatement("select t from a_1 where d = ?")) {
        query.setDate(1, Date.valueOf("2020-02-28"));
        assertThat(query.executeQuery().next(), is(false));
        query.setDate(1, Date.valueOf("2020-02-29"));
        ResultSet rows = query.executeQuery();
        rows.next();
        assertThat(rows.getTimestamp(1), is(fine));
      }
      // The engine runs UNNEST: it carries microseconds, and refuses to compute with them.
      String mixed = " from a_1, unnest(array[1]) u (x)";
      assertThat(column(subject, "select t" + mixed), contains(fine.toString()));
      assertThat(
          assertThrows(SQLException.class, () -> column(subject, "select max(t)" + mixed))
              .getMessage(),
          containsString("parts of a millisecond"));
      update(subject, "insert into a_1 (k, t) select k + x, t" + mixed);
      assertThat(column(database.direct(), "select count(distinct t) from a_1"), contains("1"));

      assertThat(update(subject, "delete from a_1 where k < (select k from a11)"), is(2));
      assertThat(column(database.direct(), "select k from a11"), contains("7"));
    }
  }

  @Test
  void keepsPostgresqlsOwnTypes() throws SQLException {
    try (TestDatabase.Instance database = TestDatabase.POSTGRESQL.create();
        Connection subject = database.through()) {
      database.execute(
          "create type size as enum ('small', 'large')",
          "create table p (n numeric, z size, j jsonb, a text[])",
          "create table q (like p)",
          "insert into p values (null, 'large', '[1]', array['x\"y', null])");
      update(subject, "update p set n = coalesce(n, 0.123456789012345678)");
      assertThat(column(subject, "select n from p"), contains("0.123456789012345678"));
      update(subject, "insert into q select p.* from p, unnest(array[1])");
      assertThat(column(database.direct(), "select p::text = q::text from p, q"), contains("t"));
      assertThrows(
          SQLException.class,
          () -> column(subject, "select z from p, unnest(array[1]) order by z"));
    }
  }

  /** The example of docs/servers.md. */
  @Test
  void duckDbReadsLocalFiles(@TempDir Path directory) throws Exception {
    Path sales = Files.writeString(directory.resolve("sales.csv"), "item,n\nnail,3\nnail,4\n");
    String url = "jdbc:duckdb:" + directory.resolve("files.duckdb");
    new TestDatabase.Instance(url, "", "", DriverManager.getConnection(url))
        .execute("create view sales as select * from '" + sales + "'")
        .close();
    assertThat(
        Run.of(
                "query",
                "--format",
                "csv",
                "--jdbc",
                url,
                "select item, sum(n) as n from sales group by item")
            .output()
            .toLowerCase(Locale.ROOT),
        is("item,n\nnail,7\n"));
  }
}

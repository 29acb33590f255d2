package dev.aragonite.it.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.stringContainsInOrder;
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
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.apache.calcite.runtime.Hook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    "cast(n * 3e0 as integer)",
    "cast(cast(t + interval '0.6' second as timestamp(0)) as varchar)",
    "extract(hour from d + interval '30' hour)",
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

  @ParameterizedTest
  @EnumSource
  void sendsALimitThatIsAParameter(TestDatabase kind) throws SQLException {
    List<String> sent = new ArrayList<>();
    Consumer<Object> record = sql -> sent.add(sql.toString());
    try (TestDatabase.Instance database =
            kind.create().execute("create table l (k int)", "insert into l values (1), (2), (3)");
        Connection subject = database.through();
        Hook.Closeable hook = Hook.QUERY_PLAN.addThread(record);
        PreparedStatement query =
            subject.prepareStatement("select k from l order by k limit ? offset ?")) {
      query.setInt(1, 1);
      query.setInt(2, 2);
      ResultSet rows = query.executeQuery();
      rows.next();
      assertThat(rows.getInt(1), is(3));
      assertThat(sent, contains(stringContainsInOrder("?", "?")));
      query.setInt(1, -1);
      assertThat(
          assertThrows(SQLException.class, query::executeQuery).getMessage(),
          containsString("INVALID_ROW_COUNT"));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
  void keepsTheDigitsOfATinyQuotient(TestDatabase kind) throws SQLException {
    try (TestDatabase.Instance database =
            kind.create()
                .execute(
                    "create table q (n decimal(12, 8))",
                    "insert into q values (0.00000002), (0), (0)");
        Connection subject = database.through()) {
      for (String quotient : List.of("max(n / 3)", "avg(n)")) {
        for (String rest : List.of("", ", unnest(array[1])")) {
          assertThat(
              values(subject, "select x * 2 from (select " + quotient + " as x from q) t" + rest),
              contains("0.0000000133333333333333"));
        }
      }
    }
  }

  /** The clocks there go forward in that night. */
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "H2"})
  void countsDaysInTheConnectionsZone(TestDatabase kind) throws SQLException {
    try (TestDatabase.Instance database =
        kind.create()
            .execute(
                "create table z (t timestamp with time zone)",
                "insert into z values ('2024-03-30 11:00:00+00')")) {
      Map<String, String> noons =
          Map.of("Europe/Oslo", "2024-03-31 12:00:00", "GMT-03:30", "2024-03-31 07:30:00");
      for (Map.Entry<String, String> zone : noons.entrySet()) {
        Properties properties = new Properties();
        properties.putAll(
            Map.of("model", database.model(), "caseSensitive", "false", "timeZone", zone.getKey()));
        try (Connection subject = DriverManager.getConnection("jdbc:aragonite:", properties)) {
          for (String step :
              List.of("'1' day from z", "'1' day * x from z, unnest(array[1]) u (x)")) {
            String sql = "select cast(t + interval " + step.replace(" from", " as timestamp) from");
            assertThat(column(subject, sql), contains(zone.getValue()));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select n / 3, avg(n) over (), n * ? from a order by k",
        "select stddev(n), avg(k), count(case when k > ? then 1 end) from a",
        "select c || '.', cast(n as integer), span > interval '1' day, k * ? from a order by k",
        "select count(*) over (order by t range interval '1' day preceding) + ? from a order by k"
      })
  void givesPostgresqlsOwnAnswer(String sql) throws SQLException {
    try (TestDatabase.Instance database = TestDatabase.POSTGRESQL.create();
        Connection subject = database.through()) {
      database.execute(
          "create table a (k int, n numeric(9, 2), c char(4), span interval, t timestamp)",
          "insert into a values (1, 0.5, 'x', '25 hours', '2020-01-01 00:00:00.000001'),"
              + " (2, 123456.78, 'abcd', '1 day', '2020-01-02 00:00:00.000002'), (4, 1, null, null, null)");
      assertThat(cells(subject, sql), is(cells(database.direct(), sql)));
    }
  }

  /** Each value of a query whose parameter is 1.5. */
  private static List<Object> cells(Connection connection, String sql) throws SQLException {
    List<Object> cells = new ArrayList<>();
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setBigDecimal(1, new BigDecimal("1.5"));
      for (ResultSet rows = query.executeQuery(); rows.next(); ) {
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          Object value = rows.getObject(i);
          cells.add(value instanceof BigDecimal number ? number.stripTrailingZeros() : value);
        }
      }
    }
    return cells;
  }

  @Test
  void leavesSerialsAndTriggersToPostgresql() throws SQLException {
    try (TestDatabase.Instance database = TestDatabase.POSTGRESQL.create();
        Connection subject = database.through()) {
      database.execute(
          "create table s (id serial, k int, note text not null, due date)",
          "create function fill() returns trigger language plpgsql as 'begin new.note = ''n''; return new; end'",
          "create trigger f before insert on s for each row execute function fill()",
          "insert into s (k, due) values (1, 'infinity'), (2, '12000-01-01')");
      update(
          subject,
          "insert into s (k) with w as (select k, id from s) select k from w order by id desc");
      assertThat(
          column(subject, "select k || note from s order by id"), contains("1n", "2n", "2n", "1n"));
      for (String k : List.of("1", "2")) {
        assertThrows(
            SQLDataException.class, () -> column(subject, "select due from s where id = " + k));
      }
    }
  }

  @Test
  void keepsMariaDbsValues() throws SQLException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Oslo"));
    try (TestDatabase.Instance database = TestDatabase.MARIADB.create();
        Connection subject = database.through()) {
      database.execute(
          "create table m (flag tinyint(1), f float, t datetime(6), d date)",
          "create table n like m");
      update(
          subject,
          "insert into m values (true, 16777216, '2024-03-31 02:30:00.000001', '2024-1-2')");
      update(subject, "insert into n select m.* from m, unnest(array[1]) where d = '2024-01-02'");
      assertThat(column(database.direct(), "select count(*) from m natural join n"), contains("1"));
      assertThrows(SQLException.class, () -> update(subject, "delete from m where flag = 2"));
      assertThrows(SQLException.class, () -> update(subject, "update m set flag = 2"));
      assertThat(
          update(subject, "delete from m where flag = 1 and t = '2024-03-31 02:30:00.000001'"),
          is(1));
      database.execute("update n set flag = 2");
      assertThrows(SQLDataException.class, () -> column(subject, "select flag from n"));
    } finally {
      TimeZone.setDefault(before);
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
  @ParameterizedTest
  @ValueSource(strings = {"sales.csv", "*.parquet"})
  void duckDbReadsLocalFiles(String files, @TempDir Path directory) throws Exception {
    Path sales = Files.writeString(directory.resolve("sales.csv"), "item,n\nnail,3\nnail,4\n");
    String url = "jdbc:duckdb:" + directory.resolve("files.duckdb");
    new TestDatabase.Instance(url, "", "", DriverManager.getConnection(url))
        .execute(
            "copy (from '%s') to '%s'".formatted(sales, directory.resolve("sales.parquet")),
            "create view sales as select * from '" + directory + "/" + files + "'")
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

package dev.aragonite.database;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import com.google.common.reflect.Reflection;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.calcite.adapter.jdbc.JdbcCatalogSchema;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each query must give the rows that the database gives for the same text. */
class DelegationTest {
  private static final String URL = "jdbc:h2:mem:delegation;DEFAULT_NULL_ORDERING=HIGH";
  private static Connection database;
  private static Connection aragonite;

  private final List<String> sent = new ArrayList<>();

  @BeforeAll
  static void connect() throws SQLException {
    database = DriverManager.getConnection(URL, "owner", "");
    try (Statement statement = database.createStatement()) {
      statement.execute(
          """
          create table l (a int, b int);
          create table r (c int, d int);
          insert into l values (1, 1), (1, 1), (1, 2), (2, null), (null, 3), (4, 4), (5, 0);
          insert into r values (1, 1), (1, 1), (1, 3), (2, 2), (null, 4), (4, null);
          """);
    }
    aragonite = DriverManager.getConnection("jdbc:aragonite:");
    SchemaPlus root = aragonite.unwrap(CalciteConnection.class).getRootSchema();
    root.add(
        "DB",
        JdbcSchema.create(root, "DB", JdbcSchema.dataSource(URL, null, "owner", ""), null, null));
    root.add(
        "ABSOLUTE_VALUE",
        ScalarFunctionImpl.create(Types.lookupMethod(Math.class, "abs", int.class)));
    aragonite.setSchema("DB");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    aragonite.close();
    database.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from l where a in (select c from r) order by a, b",
        "select * from l where not exists (select 1 from r where c = a) order by a, b",
        "select * from l where a not in (select c from r where c > 1) order by a, b",
        "select * from l where exists (select 1 from r where c = a and d <> b) order by a, b",
        "select * from l where not exists (select 1 from r where c > a or d = b) order by a, b",
        "select * from l where exists (select 1 from r where c > 9) order by a, b",
        "select * from l where not exists (select 1 from r where c > 9) order by a, b",
        "select a, count(*) from l group by a having count(*) in (select d from r) and a > 1 order by a",
        "select * from (select a from l order by a limit 4) t where a in (select c + 1 from r) order by a",
        "select 2 as two, a from l order by 1, 2 limit 3",
        "select -a as a from l where a > 0 order by 1",
        "select a, c from l left join r on a + 1 = c order by a, c",
        "select a, avg(b * 2) from l where a > 1 group by a order by a"
      })
  void sendsTheWholeQuery(String sql) throws SQLException {
    assertThat(throughAragonite(sql), is(rows(database, sql)));
    assertThat(sent, hasSize(1));
    assertThat(rows(database, sent.get(0)), is(rows(database, sql)));
  }

  @Test
  void keepsOnlyTheConditionThatTheDatabaseCannotTest() throws SQLException {
    assertThat(
        throughAragonite("select a from l where a > 1 and absolute_value(a - 4) = 1"),
        contains(List.of("5")));
    assertThat(sent, contains(allOf(containsString("> 1"), not(containsString("ABSOLUTE_VALUE")))));
  }

  @Test
  void keepsTheFilterOfACovariance() throws SQLException {
    assertThat(
        throughAragonite("select covar_pop(a * 10, b * 10) filter (where a < 5) from l"),
        contains(List.of("150")));
  }

  @Test
  void sendsAVarianceOverAWindowByItsName() throws SQLException {
    String sql = "select var_pop(a * 2e0) over (order by a) from l where a > 3 order by a";
    assertThat(throughAragonite(sql), contains(List.of("0"), List.of("1")));
    assertThat(sent, contains(allOf(containsString("> 3"), containsString("VAR_POP"))));
  }

  @Test
  void leavesTheOrderOutermost() throws SQLException {
    String sql = "select a from l order by b desc, a";
    assertThat(throughAragonite(sql), is(rows(database, sql)));
    assertThat(sent, contains(matchesPattern("(?s).*ORDER BY [^)]*")));
  }

  @Test
  void joinsHereWhatNoKeyJoinsInFull() throws SQLException {
    assertThat(
        throughAragonite("select count(*) from l full join r on a > c + 3"),
        contains(List.of("12")));
    assertThat(sent, hasSize(2));
  }

  @Test
  void guardsTheSchemasOfAWholeCatalog() throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(
          "create schema s_1; create table s_1.t_1 (k int, j int default 5);"
              + "create schema s11; create table s11.t_1 as select 7 k; create table s_1.t11 as select 8 k");
    }
    SchemaPlus root = aragonite.unwrap(CalciteConnection.class).getRootSchema();
    root.add(
        "WHOLE",
        JdbcCatalogSchema.create(
            root, "WHOLE", JdbcSchema.dataSource(URL, null, "owner", ""), "DELEGATION"));
    try (Statement statement = aragonite.createStatement()) {
      statement.executeUpdate("insert into whole.s_1.t_1 (k) values (1)");
    }
    assertThat(
        throughAragonite("select * from whole.s_1.t_1, whole.s11.t_1"),
        contains(List.of("1", "5", "7")));
    assertThat(sent, hasSize(1));
  }

  @Test
  void sendsAnUntestedDatabaseOnlyPlainSql() throws SQLException {
    SchemaPlus root = aragonite.unwrap(CalciteConnection.class).getRootSchema();
    DataSource source = renamed(DataSource.class, JdbcSchema.dataSource(URL, null, "owner", ""));
    root.add("OTHER", JdbcSchema.create(root, "OTHER", source, null, "PUBLIC"));
    String plain = "select a, sum(d) from #l join #r on a = c where b > 0 group by a order by a";
    assertThat(
        throughAragonite(plain.replace("#", "other.")), is(rows(database, plain.replace("#", ""))));
    assertThat(sent, contains(allOf(containsString("> 0"), containsString("SUM("))));
    sent.clear();
    String rich =
        "select a / 2, rank() over (order by a) from #l where a > 1 and mod(a, 2) = 0 order by a limit 5";
    assertThat(
        throughAragonite(rich.replace("#", "other.")), is(rows(database, rich.replace("#", ""))));
    assertThat(
        sent,
        contains(allOf(containsString("> 1"), not(matchesPattern(".*(/|MOD|OVER|FETCH).*")))));
  }

  /** The object, as one of a database with an unknown name. */
  private static <T> T renamed(Class<T> type, Object real) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "getDatabaseProductName" -> "Shoebox";
              case "equals" -> proxy == arguments[0];
              case "getConnection", "getMetaData" ->
                  renamed(method.getReturnType(), method.invoke(real, arguments));
              default -> method.invoke(real, arguments);
            });
  }

  private List<List<String>> throughAragonite(String sql) throws SQLException {
    Consumer<Object> record = statement -> sent.add(statement.toString());
    try (Hook.Closeable hook = Hook.QUERY_PLAN.addThread(record)) {
      return rows(aragonite, sql);
    }
  }

  private static List<List<String>> rows(Connection connection, String sql) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getObject(column) == null ? null : Long.toString(result.getLong(column)));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}

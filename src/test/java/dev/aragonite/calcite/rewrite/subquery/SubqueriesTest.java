package dev.aragonite.calcite.rewrite.subquery;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.aragonite.engine.codegen.SingleRowCheck;
import dev.aragonite.jdbc.AragoniteConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubqueriesTest {
  private static final String TABLES =
      """
      with shop (id, size) as (values (1, 10), (2, 20), (3, null), (4, 30)),
        sale (shop, amount) as (values (1, 10), (1, 10), (1, 20), (2, null), (3, 30), (null, 5))
      """;

  private static final Target DRIVER = new Target(true, SingleRowCheck::call);

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:aragonite:conformance=LENIENT");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "subqueries.csv", delimiter = ';')
  void givesTheRightRows(String name, String sql, String expected) throws SQLException {
    assertThat(name, rows(sql), is(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select (select amount from sale) from shop",
        "select (select amount from sale s where s.shop = h.id) from shop h",
        "select (select amount from sale s where s.shop = h.id and amount = 10) from shop h",
        "select (select array[amount] from sale s where s.shop >= h.id) from shop h",
        "select id from shop h where size = (select amount from sale s where s.shop = h.id)"
      })
  void refusesScalarSubqueryWithSeveralRows(String sql) {
    Exception error = assertThrows(SQLException.class, () -> rows(sql));
    assertThat(Throwables.getRootCause(error).getMessage(), containsString("more than one row"));
  }

  @Test
  void uniqueIgnoresRowsWithNull() throws SQLException {
    assertThat(
        rows("select id, unique (select amount from sale s where s.shop = h.id) from shop h"),
        is("1 false, 2 true, 3 true, 4 true"));
    assertThat(rows("select unique (select nullif(amount, 10) from sale)"), is("true"));
  }

  @Test
  void collectsRowsInOrderForEachOuterRow() throws SQLException {
    assertThat(
        rows(
            """
            select id, array(select amount from sale s where s.shop = h.id order by amount desc)
            from shop h"""),
        is("1 [20, 10, 10], 2 [null], 3 [30], 4 []"));
    assertThat(
        rows(
            """
            select id, cardinality(multiset(select amount from sale s where s.shop = h.id)),
              map(select o.id, o.size from shop o where o.id < h.id)[2]
            from shop h"""),
        is("1 3 null, 2 1 null, 3 1 20, 4 0 20"));
  }

  @Test
  void scalarSubqueryMayBeAnArray() throws SQLException {
    assertThat(
        rows("select id, (select array[amount] from sale s where s.shop = h.id + 2) from shop h"),
        is("1 [30], 2 null, 3 null, 4 null"));
  }

  @Test
  void randomOuterValueIsComputedOnce() throws SQLException {
    assertThat(
        rows(
            """
            select (select count(*) from sale s where s.amount > h.r)
            from (select rand() as r from shop) h"""),
        is("5, 5, 5, 5"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          semi; select id from shop h where exists (select 1 from sale s where s.shop = h.id and amount <> size)
          anti; select id from shop h where not exists (select 1 from sale s where s.shop = h.id)
          semi; select id from shop where id in (select shop from sale)
          left; select (select sum(amount) from sale s where s.shop = h.id) from shop h
          inner; select id from shop where size > (select avg(amount) from sale)
          """)
  void commonShapeIsOneJoin(String joinType, String sql) throws SQLException {
    String plan = RelOptUtil.toString(Subqueries.unnest(convert(sql), DRIVER));
    assertThat(plan, plan.lines().filter(line -> line.contains("Join")).count(), is(1L));
    assertThat(plan, containsString("joinType=[" + joinType + "]"));
    assertThat(plan, not(containsString("$cor")));
  }

  @Test
  void leavesPlanWithoutSubqueryAlone() throws SQLException {
    RelNode plan = convert("select id from shop join sale on id = shop where amount > 1");
    assertThat(Subqueries.unnest(plan, DRIVER), is(sameInstance(plan)));
  }

  private static RelNode convert(String sql) throws SQLException {
    AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
    return aragonite.analyze(aragonite.parse(TABLES + sql)).toRel(aragonite.newCluster()).rel;
  }

  private static String rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(TABLES + sql)) {
      while (results.next()) {
        List<String> values = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          values.add(String.valueOf(results.getObject(column)));
        }
        rows.add(String.join(" ", values));
      }
    }
    return rows.stream().sorted().collect(Collectors.joining(", "));
  }
}

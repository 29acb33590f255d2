package dev.aragonite.calcite.unparse;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.testing.Fixtures;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.calcite.sql.dialect.CalciteSqlDialect;
import org.apache.calcite.sql.dialect.PostgresqlSqlDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementWriterTest {
  @Test
  void expandsStarsAndWritesCasts() {
    String sql =
        Fixtures.converter()
            .analyze(Fixtures.parse("select * from t where a = '1'"))
            .toSql(PostgresqlSqlDialect.DEFAULT, Fixtures.cluster());
    assertThat(
        sql, is("SELECT \"a\", \"b\"\nFROM \"s\".\"t\"\nWHERE \"a\" = CAST('1' AS INTEGER)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"select rand(1)", "select transform(array(1), x -> x + 1)"})
  void refusesAFunctionOfOurOwn(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:aragonite:profile=spark")) {
      AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
      AnalyzedQuery query = aragonite.analyze(aragonite.parse(sql));
      AnalysisException error =
          assertThrows(
              AnalysisException.class,
              () -> query.toSql(PostgresqlSqlDialect.DEFAULT, aragonite.newCluster()));
      assertThat(error.getMessage(), containsString("only Aragonite's engine has"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id from item i where exists (select 1 from item where id = i.id + 1)",
        "select g.item_id, (select count(*) from sale where quantity < g.top) from (select item_id, max(quantity) top from sale group by item_id) g",
        "select i.id, s.quantity from item i left join lateral (select quantity from sale where item_id = i.id) s on true",
        "with c as (select id from item i where exists (select 1 from item where id = i.id + 1)) select * from c a, c b",
        "select * from item a, item b where a.id < b.id",
        "select * from (select item_id, count(*) from sale group by item_id) order by 1",
        "select max(n) from (select count(*) n from sale group by item_id)",
        "select min(r) from (select rank() over (order by id) r from item)",
        "select cast('a' as varchar) from item union select cast('abc' as varchar) from item",
        "select name as \"a\"\"b\" from cheap where name <> 'it''s'"
      })
  void theWrittenSqlGivesTheSameRows(String sql) throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
      String written =
          aragonite
              .analyze(aragonite.parse(sql))
              .toSql(CalciteSqlDialect.DEFAULT, aragonite.newCluster());
      assertThat(
          written,
          Shop.rows(connection, written),
          containsInAnyOrder(Shop.rows(connection, sql).toArray()));
    }
  }
}

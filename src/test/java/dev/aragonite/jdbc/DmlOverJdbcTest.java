package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.DmlFixture.outcome;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.testing.CalciteVersions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DmlOverJdbcTest {
  private static List<String> run(String url, String sql, boolean directly) throws SQLException {
    try (Connection database = DmlFixture.newDatabase();
        Connection connection = DmlFixture.overH2(url, database)) {
      return outcome(directly ? database : connection, sql, "item");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "insert into item values (4, 'axe', 20, date '2020-01-02'), (5, 'hammer', null, null)",
        "insert into item (id, price) select item_id + 10, sum(quantity) from sale group by item_id",
        "update item set price = price * 2, name = 'x' where id < 3",
        "delete from item where name is null or price > 1",
        "delete from item"
      })
  void doesWhatCalciteDoes(String sql) throws SQLException {
    // Before, stock cannot send an UPDATE that reads a column.
    CalciteVersions.since("1.41", sql.contains("price * 2"));
    assertThat(run(Shop.ARAGONITE, sql, false), is(run(Shop.CALCITE, sql, false)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from item where id in (select item_id from sale where quantity > 10)",
        "delete from item where id not in (select item_id from sale)",
        "delete from item i where exists (select 1 from item where price > i.price)",
        "delete from item where 1 = 0",
        "delete from item where id in (1, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23)",
        "update item i set price = (select sum(quantity) from sale where item_id = i.id) where id in (select id from offer)",
        "update item set price = price * 2, name = 'x' where id < 3",
        "update item set name = null, added = date '2021-03-04'",
        "insert into item (id) values (1 + 8), (10)",
        "merge into item i using offer o on i.id = o.id when matched then update set price = o.price when not matched then insert (id, price) values (o.id, o.price)",
        "merge into item i using offer o on i.id = o.id when matched then update set price = o.price + i.price",
        "merge into item using (select item_id + 2 as k, count(*) as n from sale group by item_id) s on id = k when not matched then insert (id, price) values (k, n)",
        "merge into item i using (values (1, 'pin'), (9, 'awl')) s (k, n) on i.id = s.k when matched then update set name = s.n when not matched then insert (id, name) values (s.k, s.n)"
      })
  void doesWhatTheDatabaseDoes(String sql) throws SQLException {
    assertThat(run(Shop.ARAGONITE, sql, false), is(run(Shop.ARAGONITE, sql, true)));
  }

  @Test
  void insertsRowsFromAnotherSource() throws SQLException {
    assertThat(
        run(
            Shop.ARAGONITE,
            "insert into item (id, name) select id + 10, name from shop.item where id = 2",
            false),
        hasItem("12,saw,null,null"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update item set added = ?, name = ? where id = ?",
        "insert into item (added, name, id) values (?, ?, ?)"
      })
  void bindsParameters(String sql) throws SQLException {
    try (Connection database = DmlFixture.newDatabase();
        Connection connection = DmlFixture.overH2(Shop.ARAGONITE, database);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setDate(1, java.sql.Date.valueOf("2020-05-06"));
      statement.setString(2, "it's");
      statement.setInt(3, 3);
      assertThat(statement.executeUpdate(), is(1));
      assertThat(
          Shop.rows(database, "select * from item where added is not null"),
          contains("3,it's,null,2020-05-06"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from item where id in (select item_id from shop.sale)",
        "update item set name = cast(name as char(20)) || 'too long'"
      })
  void aRefusedStatementChangesNothing(String sql) throws SQLException {
    try (Connection database = DmlFixture.newDatabase();
        Connection connection = DmlFixture.overH2(Shop.ARAGONITE, database)) {
      List<String> before = Shop.rows(database, "select * from item");
      assertThrows(SQLException.class, () -> outcome(connection, sql, "item"));
      assertThat(Shop.rows(database, "select * from item"), is(before));
    }
  }
}

package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.DmlFixture.outcome;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DmlInMemoryTest {
  private static List<String> run(String url, String sql, String table) throws SQLException {
    try (Connection connection = DmlFixture.inMemory(url)) {
      return outcome(connection, sql, table);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      item | insert into item values (4, 'axe', 20), (5, 'hammer', null)
      item | insert into item (price, id) values (1.5, 4)
      item | insert into item (id, name) values (4, default), (2 + 3, upper('x'))
      item | insert into item (id) values ('4')
      item | insert into item (id, price) select item_id + 10, sum(quantity) from sale group by item_id
      item | insert into item (id) with big as (select quantity from sale where quantity > 10) select * from big
      item | insert into item (id) select quantity from sale order by quantity desc fetch first 1 row only
      item | insert into item (id) values ((select count(*) from sale))
      gen  | insert into gen (a, d) values (1, 2), (3, 4)
      """)
  void insertsWhatCalciteDoes(String table, String sql) throws SQLException {
    assertThat(run(Shop.ARAGONITE, sql, table), is(run(Shop.CALCITE, sql, table)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      sale | delete from sale where item_id = 1 | count 2;2,1
      sale | delete from sale | count 3
      item | delete from item i where not exists (select 1 from sale where item_id = i.id) | count 1;1,nail,0.10;2,saw,12.50
      sale | update sale set quantity = item_id, item_id = quantity where quantity < 100 | count 2;1,100;1,2;50,1
      item | update item i set price = (select sum(quantity) from sale where item_id = i.id), i.name = null | count 3;1,null,150.00;2,null,1.00;3,null,null
      sale | insert into sale select * from sale where item_id = 2 | count 1;1,100;1,50;2,1;2,1
      item | update nails set price = price * 2 | count 1;1,nail,0.20;2,saw,12.50;3,null,null
      item | delete from all_nails a where exists (select 1 from sale where item_id = a.successor) | count 1;2,saw,12.50;3,null,null
      item | delete from nail_ids where id > 1 | count 0;1,nail,0.10;2,saw,12.50;3,null,null
      item | insert into nails values (4, 0.25) | count 1;1,nail,0.10;2,saw,12.50;3,null,null;4,nail,0.25
      item | insert into nail_ids values (4) | count 1;1,nail,0.10;2,saw,12.50;3,null,null;4,nail,null
      item | insert into all_nails (n, name) select id + 10, name from item where id = 1 | count 1;1,nail,0.10;11,nail,null;2,saw,12.50;3,null,null
      gen  | insert into gen (a) values (1) | count 1;1,7,8,2
      gen  | insert into gen values (1, default, default, default), (2, 3, default, default) | count 2;1,7,8,2;2,3,5,4
      gen  | insert into gen select item_id, quantity from sale where item_id = 2 | count 1;2,1,3,4
      """)
  void changesTheRightRows(String table, String sql, String expected) throws SQLException {
    assertThat(run(Shop.ARAGONITE, sql, table), contains(expected.split(";")));
  }

  @Test
  void anUpdateComputesStoredColumnsAgain() throws SQLException {
    try (Connection connection = DmlFixture.inMemory(Shop.ARAGONITE)) {
      outcome(connection, "insert into gen (a, d) values (1, 1), (2, 2)", "gen");
      assertThat(
          outcome(connection, "update gen set a = 10 where v = 4", "gen"),
          contains("count 1", "1,1,2,2", "10,2,12,20"));
      assertThat(
          outcome(connection, "delete from gen where v = 2", "gen"),
          contains("count 1", "10,2,12,20"));
    }
  }

  @Test
  void aViewThatIsAddedAsATableCanBeWritten() throws SQLException {
    try (Connection connection = DmlFixture.inMemory(Shop.ARAGONITE)) {
      SchemaPlus shop = Shop.schemaOf(connection);
      shop.add(
          "SAWS",
          ViewTable.viewMacro(
                  shop,
                  "select price, id from item where name = 'saw'",
                  List.of("SHOP"),
                  List.of("SHOP", "SAWS"),
                  true)
              .apply(List.of()));
      assertThat(
          outcome(connection, "insert into saws values (2.5, 4)", "item"), hasItem("4,saw,2.50"));
      assertThat(
          outcome(connection, "update saws set price = 9 where id = 4", "item"),
          hasItem("4,saw,9.00"));
      List<String> others =
          Shop.rows(connection, "select id from item where name is distinct from 'saw'");
      outcome(connection, "delete from saws", "item");
      assertThat(Shop.rows(connection, "select id from item"), is(others));
    }
  }

  @Test
  void aTableOfOneColumnKeepsBareValues() throws SQLException {
    try (Connection connection = DmlFixture.inMemory(Shop.ARAGONITE)) {
      Shop.schemaOf(connection)
          .add(
              "SINGLE",
              new Shop.ListTable(types -> types.builder().add("A", SqlTypeName.BIGINT).build()));
      assertThat(
          outcome(connection, "insert into single values 1, 2, 2", "single"),
          contains("count 3", "1", "2", "2"));
      assertThat(
          outcome(connection, "update single set a = a + 1 where a = 2", "single"),
          contains("count 2", "1", "3", "3"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {Shop.ARAGONITE, Shop.CALCITE})
  void aTableOfObjectsTakesInsertsAndDeletes(String url) throws SQLException {
    try (Connection connection = DmlFixture.inMemory(url)) {
      assertThat(
          outcome(connection, "insert into tag values (1, 'a'), (2, 'bcd')", "tag"),
          contains("count 2", "1,a", "2,bcd"));
      assertThat(
          outcome(connection, "delete from tag where \"id\" = 1", "tag"),
          contains("count 1", "2,bcd"));
    }
  }

  @Test
  void aLenientInsertMayLeaveOutTheLastColumns() throws SQLException {
    String sql = "insert into item values (4, 'axe')";
    assertThat(
        run(Shop.ARAGONITE + "conformance=PRAGMATIC_2003", sql, "item"),
        is(run(Shop.CALCITE + "conformance=PRAGMATIC_2003", sql, "item")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "insert into item values (?, ?, ?)",
        "insert into item (price, id) values (?, 1), (2, ?)",
        "insert into item select ?, name, ? as p from item where price > ?",
        "insert into nails values (?, ?)",
        "update item set name = ?, price = ? where id = ?",
        "delete from item where name = ?"
      })
  void parametersHaveTheTypesThatCalciteGives(String sql) throws SQLException {
    assertThat(
        parameterTypes(Shop.ARAGONITE, sql),
        is(
            parameterTypes(
                Shop.CALCITE,
                sql.startsWith("update")
                    ? "insert into item (name, price, id) values (?, ?, ?)"
                    : sql)));
  }

  private static List<String> parameterTypes(String url, String sql) throws SQLException {
    try (Connection connection = DmlFixture.inMemory(url);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      List<String> types = new ArrayList<>();
      for (int i = 1; i <= statement.getParameterMetaData().getParameterCount(); i++) {
        types.add(
            statement.getParameterMetaData().getParameterTypeName(i)
                + " "
                + statement.getParameterMetaData().getPrecision(i));
      }
      return types;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      insert into item values (1, 'a') | 42601
      insert into item (name) values ('a') | 23502
      insert into item (id) select case when id < 3 then id end from item | 23502
      update item set name = nmae | 42703
      insert into item (id, name) select id, replace('aaa', 'a', 'far too long') from item | 22001
      insert into gen (a, s) values (1, 2) | 428C9
      update gen set v = 1 | 428C9
      insert into all_nails (n, successor) values (1, 2) | 428C9
      insert into all_nails (n, name) values (4, 'saw') | 44000
      insert into all_nails (n, name) values (4, 'nail'), (5, upper('nail')) | 44000
      insert into all_nails (n, name) select id + 10, name from item where id < 3 | 44000
      insert into all_nails (n, name) select id + 10, name from item where name is null | 44000
      update all_nails set name = upper(name) | 44000
      insert into cheap values (1, 'a') | 42809
      delete from dear | 42809
      delete from totals | 42809
      merge into item using sale on id = item_id when matched then update set price = 1 | 0A000
      """)
  void aRefusedStatementChangesNothing(String sql, String state) throws SQLException {
    try (Connection connection = DmlFixture.inMemory(Shop.ARAGONITE)) {
      List<String> before = Shop.rows(connection, "select * from item");
      SQLException refusal =
          assertThrows(SQLException.class, () -> outcome(connection, sql, "item"));
      assertThat(refusal.toString(), refusal.getSQLState(), is(state));
      assertThat(Shop.rows(connection, "select * from item"), is(before));
    }
  }

  @Test
  void manyRowsAreOneValuesNode() throws SQLException {
    String rows =
        IntStream.range(0, 5000)
            .mapToObj(i -> "(" + i + ", 'n" + i + "', " + (i % 2 == 0 ? "null" : i + ".5") + ")")
            .collect(Collectors.joining(", "));
    try (Connection connection = DmlFixture.inMemory(Shop.ARAGONITE)) {
      AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
      RelNode insert =
          aragonite
              .analyze(aragonite.parse("insert into item values " + rows))
              .toRel(aragonite.newCluster())
              .rel;
      assertThat(((LogicalValues) insert.getInput(0).getInput(0)).getTuples(), hasSize(5000));
      assertThat(outcome(connection, "insert into item values " + rows, "item"), hasSize(5004));
    }
  }
}

package dev.aragonite.dialect.postgresql;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.lineage.Lineage;
import dev.aragonite.lineage.SourceColumn;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.calcite.util.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PostgreSQL's forms of writes, on a connection's own tables. */
class PostgresWritesTest {
  private AragoniteConnection connection;
  private Statement statement;

  @BeforeEach
  void open() throws SQLException {
    connection =
        DriverManager.getConnection("jdbc:aragonite:profile=postgresql")
            .unwrap(AragoniteConnection.class);
    statement = connection.createStatement();
    statement.execute("CREATE TABLE stock (id int PRIMARY KEY, n int)");
    statement.execute("CREATE TABLE sale (item int, sold int)");
    statement.execute("INSERT INTO stock VALUES (1, 10), (2, 20)");
    statement.execute("INSERT INTO sale VALUES (1, 3)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private String rowsOf(String table) throws SQLException {
    try (ResultSet rows =
        statement.executeQuery(
            "SELECT string_agg(id || ':' || n, ' ' ORDER BY id) FROM " + table)) {
      rows.next();
      return rows.getString(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE stock s SET n = n - sold FROM sale WHERE item = s.id | 1:7 2:20
          WITH s AS (SELECT 2 AS i) UPDATE stock SET n = i FROM s WHERE id = i | 1:10 2:2
          UPDATE stock SET (id, n) = (SELECT item + 4, sold FROM sale) WHERE id = 2 | 1:10 5:3
          DELETE FROM stock USING sale WHERE item = id | 2:20
          WITH s AS (SELECT 1 AS i) DELETE FROM stock WHERE id > (SELECT i FROM s) | 1:10
          WITH s AS (SELECT 3 AS i) INSERT INTO stock SELECT i, i FROM s | 1:10 2:20 3:3
          """)
  void runs(String sql, String rows) throws SQLException {
    assertThat(statement.executeUpdate(sql), is(1));
    assertThat(rowsOf("stock"), is(rows));
  }

  @Test
  void selectIntoMakesATable() throws SQLException {
    statement.execute("SELECT id, n + 1 AS n INTO TEMP copied FROM stock WHERE id = 2");
    assertThat(rowsOf("copied"), is("2:21"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM stock RETURNING id | RETURNING
          INSERT INTO stock VALUES (3, 1) ON CONFLICT DO NOTHING | ON CONFLICT
          INSERT INTO stock VALUES (3, 1) ON CONFLICT (id) DO UPDATE SET n = 0 | ON CONFLICT
          WITH d AS (DELETE FROM stock) SELECT 1 | a write with WITH
          WITH d AS (DELETE FROM sale) UPDATE stock SET n = 0 | several tables
          SELECT * FROM stock FOR UPDATE | locks rows
          """)
  void refusesByNameAndChangesNothing(String sql, String name) throws SQLException {
    SQLException refusal = assertThrows(SQLException.class, () -> statement.execute(sql));
    assertThat(refusal.getSQLState(), is("0A000"));
    assertThat(refusal.getMessage(), containsString(name));
    assertThat(rowsOf("stock"), is("1:10 2:20"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE stock SET n = sold FROM sale WHERE item = id RETURNING id | stock.n<sold
          INSERT INTO stock TABLE sale ON CONFLICT (id) DO UPDATE SET n = excluded.id | stock.id<item stock.n<item,sold
          WITH d AS (UPDATE sale SET sold = item RETURNING *) INSERT INTO stock TABLE d | stock.id<item stock.n<sold sale.sold<item
          """)
  void tracesEachTableWritten(String sql, String expected) throws SQLException {
    StringJoiner columns = new StringJoiner(" ");
    for (Lineage lineage : connection.scripts().pretend(sql).lineages()) {
      for (Lineage.Column column : lineage.columns()) {
        String sources =
            column.sources().uses().keySet().stream()
                .map(SourceColumn::column)
                .sorted()
                .collect(Collectors.joining(","));
        columns.add(
            Util.last(requireNonNull(lineage.output())) + "." + column.name() + "<" + sources);
      }
    }
    assertThat(columns.toString(), is(expected));
  }

  @Test
  void aParameterThatIsWrittenTwiceHasOneValue() throws SQLException {
    String sql = "SELECT count(*) FROM stock WHERE $1 IS NULL OR id = $1 OR n::bigint = $1 * 20";
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setInt(1, 1);
      try (ResultSet rows = query.executeQuery()) {
        rows.next();
        assertThat(rows.getInt(1), is(2));
      }
    }
  }
}

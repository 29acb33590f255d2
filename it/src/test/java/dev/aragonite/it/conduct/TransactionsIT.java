package dev.aragonite.it.conduct;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aragonite.jdbc.Shop;
import dev.aragonite.testing.TestDatabase;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.apache.calcite.jdbc.CalciteConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the driver says of a write is what the database has done. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
class TransactionsIT {
  private static final String IDS = "select id from t order by id";

  private final TestDatabase kind;
  private WatchedDatabase database;
  private Connection connection;
  private Statement statement;

  TransactionsIT(TestDatabase kind) {
    this.kind = kind;
  }

  @BeforeEach
  void connect() throws SQLException {
    database = new WatchedDatabase(kind);
    connection = database.connect();
    statement = connection.createStatement();
  }

  @AfterEach
  void close() throws SQLException {
    if (connection != null) {
      connection.close();
      assertThat(database.pool.getNumActive(), is(0));
      database.close();
    }
  }

  private List<String> stored() throws SQLException {
    return rows(database.instance.direct(), IDS);
  }

  private static void assertRefused(String error, Executable call) {
    assertThat(assertThrows(SQLException.class, call).getMessage(), startsWith("[" + error + "]"));
  }

  @Test
  void autoCommitCommitsWhateverThePoolsOwnModeIs() throws SQLException {
    database.pool.setDefaultAutoCommit(false);
    database.pool.restart();
    assertThat(connection.getAutoCommit(), is(true));
    statement.executeUpdate("delete from t where id = 1");
    assertThat(stored(), contains("2", "3"));
  }

  @Test
  void writesCommitAndRollBack() throws SQLException {
    connection.setAutoCommit(false);
    statement.executeUpdate("delete from t where id = 1");
    statement.executeUpdate("insert into t select id + 10, here(v) from t");
    assertThat(rows(connection, IDS), contains("2", "3", "12", "13"));
    assertThat(stored(), contains("1", "2", "3"));
    connection.rollback();
    assertThat(rows(connection, IDS), contains("1", "2", "3"));

    statement.executeUpdate("delete from t where id = 2");
    connection.commit();
    assertThat(stored(), contains("1", "3"));
    assertThat(database.pool.getNumActive(), is(0));

    statement.executeUpdate("delete from t where id = 3");
    connection.setAutoCommit(true);
    assertThat(stored(), contains("1"));

    connection.setAutoCommit(false);
    statement.executeUpdate("delete from t");
    connection.close();
    assertThat(stored(), contains("1"));
  }

  @Test
  void aFailedWriteIsUndoneAloneOrTheCommitFails() throws SQLException {
    connection.setAutoCommit(false);
    statement.executeUpdate("delete from t where id = 1");
    String clashing = "insert into t select 6 - here(id), v from other.t order by id";
    assertThat(
        assertThrows(SQLException.class, () -> statement.executeUpdate(clashing)).getMessage(),
        matchesPattern("(?is).*(duplicate|unique).*"));
    if (kind == TestDatabase.DUCKDB) {
      assertRefused("TRANSACTION_ROLLED_BACK", connection::commit);
      assertThat(stored(), contains("1", "2", "3"));
    } else {
      connection.commit();
      assertThat(stored(), contains("2", "3"));
    }
  }

  @Test
  void aCommitFailsIfAFailedQuerySpoiltTheTransaction() throws SQLException {
    assumeTrue(kind == TestDatabase.POSTGRESQL);
    database.instance.execute("create view broken as select 1 / (id - 2) as n from t");
    connection.setAutoCommit(false);
    statement.executeUpdate("delete from t where id = 1");
    assertThrows(SQLException.class, () -> rows(connection, "select n from broken"));
    assertRefused("TRANSACTION_ROLLED_BACK", () -> rows(connection, IDS));
    assertRefused("TRANSACTION_ROLLED_BACK", connection::commit);
    assertThat(rows(connection, IDS), contains("1", "2", "3"));
  }

  @Test
  void aWriteThatIsCancelledAsItEndsIsUndone() throws SQLException {
    connection.setAutoCommit(false);
    statement.executeUpdate("delete from t where id = 1");
    database.watch(
        (method, arguments) -> {
          if (method.equals("executeUpdate")) {
            statement.cancel();
          }
        });
    assertRefused("CANCELLED", () -> statement.executeUpdate("delete from t"));
    if (kind == TestDatabase.DUCKDB) {
      assertRefused("TRANSACTION_ROLLED_BACK", connection::commit);
    } else {
      connection.commit();
      assertThat(stored(), contains("2", "3"));
    }
  }

  @Test
  void aWriteWhoseStatementIsClosedAsItEndsFails() throws SQLException {
    database.watch(
        (method, arguments) -> {
          if (method.equals("close")) {
            statement.close();
          }
        });
    assertRefused("CANCELLED", () -> statement.executeUpdate("delete from t"));
    assertThat(stored(), contains("1", "2", "3"));
  }

  @Test
  void aTransactionWritesOneDatabaseAndNothingElse() throws SQLException {
    Shop.addTo(connection.unwrap(CalciteConnection.class).getRootSchema());
    connection.setAutoCommit(false);
    statement.executeUpdate("delete from t where id = 1");
    assertRefused("NOT_IN_TRANSACTION", () -> statement.executeUpdate("delete from other.t"));
    assertRefused("NOT_IN_TRANSACTION", () -> statement.executeUpdate("delete from shop.item"));
    connection.commit();
    assertThat(stored(), contains("2", "3"));
  }

  @Test
  void rowsThatOutliveTheirTransactionFailAndDoNotJustEnd() throws SQLException {
    connection.setAutoCommit(false);
    ResultSet open = statement.executeQuery(IDS);
    connection.commit();
    assertRefused("RESULT_ENDED", () -> rows(open));
  }

  @Test
  void theIsolationLevelReachesTheDatabase() throws SQLException {
    assumeTrue(kind != TestDatabase.DUCKDB);
    connection.setAutoCommit(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    assertThat(rows(connection, IDS), contains("1", "2", "3"));
    database.instance.execute("delete from t where id = 1");
    assertThat(rows(connection, IDS), contains("1", "2", "3"));
    connection.commit();
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    assertThat(rows(connection, IDS), contains("2", "3"));
    database.instance.execute("delete from t where id = 2");
    assertThat(rows(connection, IDS), contains("3"));
  }

  @Test
  void aWriteThatIsRefusedDoesNotRun() throws SQLException {
    PreparedStatement prepared = connection.prepareStatement("update t set id = ? where id = 1");
    prepared.setInt(1, 7);
    assertRefused("NOT_A_QUERY", prepared::executeQuery);
    assertRefused("NOT_A_QUERY", () -> statement.executeQuery("delete from t"));
    assertRefused("PARAMETER_MISMATCH", () -> prepared.setObject(1, 4294967301L, Types.INTEGER));
    assertThrows(
        SQLException.class, () -> prepared.setCharacterStream(1, new StringReader("8"), 1));
    connection.setReadOnly(true);
    assertRefused("READ_ONLY", prepared::executeUpdate);
    assertRefused("READ_ONLY", () -> statement.execute("delete from t"));
    prepared.addBatch();
    assertRefused("READ_ONLY", prepared::executeBatch);
    assertThat(rows(connection, IDS), contains("1", "2", "3"));
    connection.setReadOnly(false);
    assertThat(prepared.executeUpdate(), is(1));
  }
}

package dev.aragonite.it.conduct;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.it.Shell;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.AragoniteDriver;
import dev.aragonite.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.Service.CloseConnectionRequest;
import org.apache.calcite.avatica.remote.Service.CreateStatementRequest;
import org.apache.calcite.avatica.remote.Service.FetchRequest;
import org.apache.calcite.avatica.remote.Service.PrepareAndExecuteRequest;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ViewTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows stream, and a database stops working for a statement that is no longer wanted. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ResourcesIT {
  private static final String OTHER_SESSIONS =
      "select count(*) from pg_stat_activity where datname = current_database()"
          + " and backend_type = 'client backend' and pid <> pg_backend_pid()";

  /** Adds N of a thousand rows, and the view ENDLESS, whose one row would take days. */
  private static TestDatabase.Instance withLargeTables(TestDatabase.Instance database)
      throws SQLException {
    return database.execute(
        "create table n (i int)",
        IntStream.range(0, 1000)
            .mapToObj(i -> "(" + i + ")")
            .collect(Collectors.joining(",", "insert into n values ", "")),
        "create view endless as select count(*) as c from n a, n b, n c, n d, n e"
            + " where mod(a.i * b.i + c.i * d.i + e.i, 7) = 3");
  }

  /** Runs a statement, and stops it from another thread once the database has been called. */
  private static SQLException stopped(WatchedDatabase database, Executable run, AutoCloseable stop)
      throws Exception {
    CountDownLatch sent = new CountDownLatch(1);
    database.watch(
        (method, arguments) -> {
          if (method.startsWith("execute")) {
            sent.countDown();
          }
        });
    CompletableFuture<SQLException> failure =
        CompletableFuture.supplyAsync(() -> assertThrows(SQLException.class, run));
    sent.await();
    stop.close();
    return failure.get();
  }

  @ParameterizedTest
  @EnumSource
  void cancelCloseAndTimeoutReachTheDatabase(TestDatabase kind) throws Exception {
    try (WatchedDatabase database = new WatchedDatabase(kind);
        Connection connection = database.connect()) {
      withLargeTables(database.instance);
      for (String sql :
          List.of("select c from endless", "delete from t where id < (select c from endless)")) {
        PreparedStatement statement = connection.prepareStatement(sql);
        assertThat(
            stopped(database, statement::execute, statement::cancel).getSQLState(), is("57014"));
        assertThat(
            stopped(database, statement::execute, statement::close).getSQLState(), is("57014"));
      }
      Statement statement = connection.createStatement();
      statement.setQueryTimeout(1);
      assertThrows(
          SQLTimeoutException.class,
          () -> statement.execute("update t set v = 0 where id < (select c from endless)"));
      assertThat(database.pool.getNumActive(), is(0));
      assertThat(rows(connection, "select sum(v) from t"), contains("60"));
    }
  }

  @Test
  void aTimeoutStopsPostgresBetweenRowsAndAWaitForThePool() throws Exception {
    try (WatchedDatabase database = new WatchedDatabase(TestDatabase.POSTGRESQL);
        Connection connection = database.connect()) {
      database.instance.execute(
          "create view stalling as select i, length(pg_sleep(i / 5 * 3600)::text) as z"
              + " from generate_series(1, 5) i");
      PreparedStatement stalling = connection.prepareStatement("select * from stalling");
      PreparedStatement quick = connection.prepareStatement("select count(*) from t");
      stalling.setFetchSize(2);
      stalling.setQueryTimeout(1);
      quick.setQueryTimeout(1);
      ResultSet rows = stalling.executeQuery();
      assertThat(rows.next(), is(true));
      database.pool.setMaxTotal(1);
      assertThat(database.pool.getNumActive(), is(1));
      while (database.pool.getNumIdle() > 0) {
        database.pool.invalidateConnection(database.pool.getConnection());
      }
      assertThrows(SQLTimeoutException.class, quick::executeQuery);
      assertThat(Thread.interrupted(), is(false));
      assertThrows(SQLTimeoutException.class, () -> rows(rows));
      assertThat(rows(quick.executeQuery()), contains("3"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void fetchSizeAndRowLimitReachTheDatabaseWhereTheyKeepTheAnswer(TestDatabase kind)
      throws SQLException {
    try (WatchedDatabase database = new WatchedDatabase(kind);
        Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      List<String> calls = new ArrayList<>();
      database.watch(
          (method, arguments) -> calls.add(method + (arguments == null ? "" : " " + arguments[0])));
      statement.setFetchSize(1);
      statement.setMaxRows(2);
      assertThat(rows(statement.executeQuery("select id from t order by id")), contains("1", "2"));
      assertThat(calls, hasItems("setFetchSize 1", "setMaxRows 2"));
      assertThat(rows(statement.executeQuery("select sum(here(v)) from t")), contains("60"));
      assertThat(
          rows(statement.executeQuery("select id from t where here(v) = 30")), contains("3"));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aResultCanBeLeftLongBeforeItsEnd(TestDatabase kind) throws SQLException {
    try (WatchedDatabase database = new WatchedDatabase(kind);
        Connection connection = database.connect()) {
      withLargeTables(database.instance)
          .execute("create view vast as select a.i from n a, n b, n c, n d");
      assertThat(
          rows(
              connection,
              "select count(*) from (select i from vast where here(i) >= 0 limit 5)"
                  + " union all select count(*) from t"),
          contains("5", "3"));
      assertThat(database.pool.getNumActive(), is(0));
    }
  }

  @Test
  void aModelsPoolHasNoLimitAndEmptiesWithItsLastConnection() throws Exception {
    try (TestDatabase.Instance database = withLargeTables(TestDatabase.POSTGRESQL.create())) {
      try (Connection first = database.through()) {
        try (Connection second = database.through()) {
          for (int i = 0; i < 12; i++) {
            assertThat(second.createStatement().executeQuery("select * from n").next(), is(true));
          }
        }
        assertThat(rows(first, "select count(*) from n"), contains("1000"));
      }
      // A session ends a moment after its socket is closed.
      while (!rows(database.direct(), OTHER_SESSIONS).equals(List.of("0"))) {
        Thread.sleep(10);
      }
    }
  }

  @Test
  void aServiceOverTheDriversMetaReadsInFramesWhileAViewIsAdded() throws Exception {
    try (WatchedDatabase database = new WatchedDatabase(TestDatabase.POSTGRESQL);
        Connection connection = database.connect()) {
      withLargeTables(database.instance);
      AragoniteConnection served = connection.unwrap(AragoniteConnection.class);
      LocalService service = new LocalService(new AragoniteDriver().createMeta(served));
      int id = service.apply(new CreateStatementRequest("client")).statementId;
      service.apply(
          new PrepareAndExecuteRequest("client", id, "select i from n order by i", -1, 2));
      SchemaPlus root = served.getRootSchema();
      root.add("ONE", ViewTable.viewMacro(root, "values (1)", List.of(), List.of("ONE"), false));
      assertThat(rows(connection, "select * from \"ONE\""), contains("1"));
      assertThat(
          service.apply(new FetchRequest("client", id, 2, 2)).frame.rows,
          contains(List.of(2), List.of(3)));
      assertThat(database.pool.getNumActive(), is(1));
      connection.setReadOnly(true);
      int write = service.apply(new CreateStatementRequest("client")).statementId;
      assertThrows(
          IllegalStateException.class,
          () -> service.apply(new PrepareAndExecuteRequest("client", write, "delete from t", -1)));
      service.apply(new CloseConnectionRequest("client"));
      assertThat(database.pool.getNumActive(), is(0));
    }
  }

  @Test
  void moreRowsThanTheHeapHoldsPassThrough() throws Exception {
    try (TestDatabase.Instance database = TestDatabase.POSTGRESQL.create()) {
      database.execute(
          "create view large as select i, repeat('x', 100) as filler"
              + " from generate_series(1, 1500000) i");
      Map<String, String> environment =
          Map.of(
              "JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "CLASSPATH", System.getProperty("java.class.path"),
              "MODEL", database.model());
      assertThat(
          Shell.run("\"$JAVA\" -Xmx128m '" + Reader.class.getName() + "'", environment).output(),
          is("150000000"));
    }
  }

  /** The program that runs in the small heap. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] arguments) throws SQLException {
      Properties properties = new Properties();
      properties.putAll(Map.of("model", System.getenv("MODEL"), "caseSensitive", "false"));
      long characters = 0;
      try (Connection connection = DriverManager.getConnection("jdbc:aragonite:", properties);
          ResultSet rows = connection.createStatement().executeQuery("select * from \"large\"")) {
        while (rows.next()) {
          characters += rows.getString(2).length();
        }
      }
      System.out.print(characters);
    }
  }
}

package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.aragonite.diagnostic.AnalysisException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cancel, timeout, exhausted stacks and heaps, and many callers at once. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private Connection connection;
  private Statement statement;

  /** Rows without end, which know nothing of the cancel flag. */
  private static final class EndlessTable extends AbstractTable implements ScannableTable {
    private final Runnable onEachRow;

    EndlessTable(Runnable onEachRow) {
      this.onEachRow = onEachRow;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return types.builder().add("N", SqlTypeName.INTEGER).build();
    }

    @Override
    public Enumerable<Object[]> scan(DataContext data) {
      Iterable<Object[]> rows =
          () ->
              Stream.generate(
                      () -> {
                        onEachRow.run();
                        return new Object[] {1};
                      })
                  .iterator();
      return Linq4j.asEnumerable(rows);
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE);
    statement = connection.createStatement();
  }

  @AfterEach
  void theStatementStillWorks() throws SQLException {
    statement.setQueryTimeout(0);
    assertThat(rows(statement.executeQuery("select count(*) from item")), contains("3"));
    connection.close();
  }

  private void addEndless(Runnable onEachRow) throws SQLException {
    Shop.schemaOf(connection).add("ENDLESS", new EndlessTable(onEachRow));
  }

  private SQLException errorOf(String sql) {
    return assertThrows(SQLException.class, () -> rows(statement.executeQuery(sql)));
  }

  /** From another thread, as it would be, so that a lock held by the execution would show. */
  private static void cancel(Statement target) {
    CompletableFuture.runAsync(() -> assertDoesNotThrow(target::cancel)).join();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from endless",
        "select count(*) from endless",
        "select * from endless where n < 0"
      })
  void cancelStopsAScan(String sql) throws SQLException {
    addEndless(() -> cancel(statement));
    assertThat(errorOf(sql).getSQLState(), is("57014"));
  }

  @Test
  void cancelStopsPreparedDml() throws SQLException {
    List<Statement> running = new ArrayList<>();
    addEndless(() -> cancel(running.get(0)));
    PreparedStatement insert =
        connection.prepareStatement("insert into sale select n, n from endless where n < 0");
    running.add(insert);
    assertThat(assertThrows(SQLException.class, insert::executeUpdate).getSQLState(), is("57014"));
  }

  @Test
  void cancelStopsAnalysisAndPlanning() {
    for (Hook[] stages :
        new Hook[][] {{Hook.PARSE_TREE, Hook.CONVERTED}, {Hook.CONVERTED, Hook.JAVA_PLAN}}) {
      AtomicBoolean wentOn = new AtomicBoolean();
      Consumer<Object> cancelling = argument -> cancel(statement);
      Consumer<Object> noting = argument -> wentOn.set(true);
      try (Hook.Closeable first = stages[0].addThread(cancelling);
          Hook.Closeable second = stages[1].addThread(noting)) {
        assertThat(
            errorOf("select name from item join sale on id = item_id").getSQLState(), is("57014"));
      }
      assertThat(wentOn.get(), is(false));
    }
  }

  @Test
  void theTimeoutStopsAScan() throws SQLException {
    addEndless(() -> {});
    statement.setQueryTimeout(1);
    assertThat(errorOf("select count(*) from endless"), instanceOf(SQLTimeoutException.class));
  }

  @Test
  void theCallersOwnTimeDoesNotCountTowardTheTimeout() throws InterruptedException {
    AtomicBoolean cancelFlag = new AtomicBoolean();
    TimeBudget budget = new TimeBudget(1, () -> cancelFlag.set(true));
    budget.enter();
    budget.leave();
    Thread.sleep(1_100);
    budget.enter();
    budget.leave();
    budget.disarm();
    assertThat(cancelFlag.get(), is(false));
  }

  @Test
  void anExhaustedStackOrHeapIsANamedError() throws SQLException {
    Map<String, Error> errors =
        Map.of("54001", new StackOverflowError(), "53200", new OutOfMemoryError());
    for (Map.Entry<String, Error> entry : errors.entrySet()) {
      addEndless(
          () -> {
            throw entry.getValue();
          });
      SQLException error = errorOf("select * from endless");
      assertThat(error.getSQLState(), is(entry.getKey()));
      assertThat(Throwables.getRootCause(error), instanceOf(AnalysisException.class));
    }
  }

  @Test
  void aLongSumRuns() throws SQLException {
    String sql = "select id" + " + id".repeat(499) + " from item where id = 1";
    assertThat(rows(statement.executeQuery(sql)), contains("500"));
  }

  @Test
  void nestingPastTheLimitIsRefused() {
    assertThat(
        errorOf("select " + "abs(".repeat(5_000) + "1" + ")".repeat(5_000)).getSQLState(),
        is("54001"));
  }

  @Test
  void manyConnectionsWorkAtOnce() throws Exception {
    List<Callable<List<String>>> clients = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      String sql =
          "select sum(quantity) + " + i + " - " + i + " from sale join cheap on id = item_id";
      clients.add(
          () -> {
            try (Connection own = Shop.connect(Shop.ARAGONITE)) {
              return List.of(rows(own, sql).get(0), rows(connection, sql).get(0));
            }
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(clients.size());
    try {
      for (Future<List<String>> answers : pool.invokeAll(clients)) {
        assertThat(answers.get(), contains("150", "150"));
      }
    } finally {
      pool.shutdown();
    }
  }
}

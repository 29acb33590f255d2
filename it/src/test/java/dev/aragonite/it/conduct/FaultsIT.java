package dev.aragonite.it.conduct;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.testing.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A failure or a cancel at any step of any operator leaves no connection, and no change. */
class FaultsIT {
  private static final Pattern STEP =
      Pattern.compile("getConnection|createStatement|prepareStatement|execute.*|next");
  private static final String INJECTED = "08X99";
  private static final String CANCELLED = "57014";

  /** Each computes one operator in the driver, over rows from the database. */
  private static final List<String> QUERIES =
      List.of(
          "select v from t",
          "select here(v) from t where here(id) > 1",
          "select * from t a join other.t b on a.id = b.id",
          "select * from t a full join other.t b on a.id < b.id",
          "select * from t a asof join other.t b match_condition a.v >= b.v on a.id = b.id",
          "select id from t where v not in (select v + 10 from other.t)",
          "select id, (select max(b.v) from other.t b where b.id < a.id) from t a",
          "select * from t a, lateral (select v from other.t where id > a.id order by v limit 1)",
          "select id, n from t, unnest(array[here(v), 1]) as u(n)",
          "select here(v), count(distinct id) from t group by rollup(here(v))",
          "select sum(here(v)) over (order by id) from t",
          "select id from t order by here(v) desc",
          "select id from t where here(v) > 0 limit 1",
          "select v from t union all select v from other.t",
          "select v from t union select v from other.t",
          "select v from t intersect select v from other.t",
          "select v from t except all select v from other.t",
          "with c as (select sum(here(v)) s from t) select * from c a, c b",
          "with recursive r(n) as (select min(id) from t"
              + " union all select id from r join t on id = n + 1) select * from r",
          "select * from t match_recognize (order by id measures up.v as m pattern (up)"
              + " define up as up.v > 10)");

  private static final List<String> WRITES =
      List.of(
          "insert into t values (4, 40)",
          "insert into t select id + 10, v from other.t",
          "update t set v = v + 1",
          "delete from t where id = 1");

  @ParameterizedTest
  @EnumSource
  void nothingIsLeft(TestDatabase kind) throws SQLException {
    try (WatchedDatabase database = new WatchedDatabase(kind);
        Connection connection = database.connect()) {
      for (List<String> statements : List.of(QUERIES, WRITES)) {
        for (String sql : statements) {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            injectAtEachStep(database, statement, sql);
          }
        }
      }
    }
  }

  private static void injectAtEachStep(
      WatchedDatabase database, PreparedStatement statement, String sql) throws SQLException {
    AtomicInteger counted = new AtomicInteger();
    atStep(database, counted, -1, () -> {});
    run(statement);
    int steps = counted.get();
    assertThat(sql, steps, greaterThan(2));
    assertThat(sql, database.pool.getNumActive(), is(0));
    database.instance.execute("delete from t", "insert into t values (1, 10), (2, 20), (3, 30)");
    for (int step = 0; step < steps; step++) {
      for (String state : List.of(INJECTED, CANCELLED)) {
        String place = state + " at step " + step + " of " + sql;
        atStep(
            database,
            new AtomicInteger(),
            step,
            () -> {
              if (state.equals(INJECTED)) {
                throw new SQLException("Injected", INJECTED);
              }
              statement.cancel();
            });
        SQLException error = assertThrows(SQLException.class, () -> run(statement), place);
        assertThat(place, error.getSQLState(), is(state));
        assertThat(place, database.pool.getNumActive(), is(0));
      }
    }
    database.watch((method, arguments) -> {});
    assertThat(
        sql,
        rows(database.instance.direct(), "select * from t order by id"),
        contains("1,10", "2,20", "3,30"));
  }

  private interface Fault {
    void happen() throws SQLException;
  }

  private static void atStep(WatchedDatabase database, AtomicInteger steps, int step, Fault fault) {
    database.watch(
        (method, arguments) -> {
          if (STEP.matcher(method).matches() && steps.getAndIncrement() == step) {
            fault.happen();
          }
        });
  }

  /** Closes nothing, as a careless caller would not. */
  private static void run(PreparedStatement statement) throws SQLException {
    boolean more = statement.execute();
    while (more) {
      more = statement.getResultSet().next();
    }
  }
}

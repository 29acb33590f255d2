package dev.aragonite.it.benchmark;

import dev.aragonite.testing.TpchQueries;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Queries on the sample, from text to last row. */
@State(Scope.Thread)
public class JdbcBenchmark {
  /** Stock Calcite does not finish these in a time worth waiting for, so neither side runs them. */
  private static final Set<Integer> LEFT_OUT = Set.of(7, 19);

  private static final List<String> SMALL =
      List.of(
          "select n_name from nation where n_nationkey = mod(%d, 25)",
          "select n_regionkey, count(*), max(n_name) from nation where n_nationkey < %d group by n_regionkey order by 1",
          "select r_name, upper(n_name) from nation join region on n_regionkey = r_regionkey where n_nationkey <> %d",
          "select case when n_regionkey < 2 then n_nationkey * 2 else %d end from nation order by 1 desc limit 5",
          "select r_name from region where exists (select 1 from nation where n_regionkey = r_regionkey and n_nationkey < %d)");

  @Param public Engine engine;

  private final List<String> queries =
      TpchQueries.numbers()
          .filter(number -> !LEFT_OUT.contains(number))
          .mapToObj(TpchQueries::sql)
          .toList();
  private Connection connection;
  private int serial;

  @Setup
  public void connect() throws SQLException {
    connection = Host.connect(engine);
  }

  @TearDown
  public void disconnect() throws SQLException {
    connection.close();
  }

  @Benchmark
  public void jdbc(Meter meter, Blackhole results) throws Exception {
    for (String sql : queries) {
      results.consume(meter.measure(() -> countRows(sql)));
    }
  }

  /** No text comes twice, as in an application that writes its values into its SQL. */
  @Benchmark
  public void small(Meter meter, Blackhole results) throws Exception {
    for (String form : SMALL) {
      String sql = form.formatted(serial++);
      results.consume(meter.measure(() -> countRows(sql)));
    }
  }

  private int countRows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      int count = 0;
      while (rows.next()) {
        count++;
      }
      return count;
    }
  }
}

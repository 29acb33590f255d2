package dev.aragonite.it.benchmark;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.testing.TpchQueries;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.SqlNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The TPC-H queries from text to RelRoot in a profile, beside Calcite in its own dialect. */
@State(Scope.Thread)
public class DialectBenchmark {
  @Param public Engine engine;

  @Param({"spark", "postgresql"})
  public String profile;

  private final List<String> queries = TpchQueries.numbers().mapToObj(TpchQueries::sql).toList();
  Function<String, RelRoot> frontEnd;

  @Setup
  public void createFrontEnd() throws SQLException {
    if (engine == Engine.CALCITE) {
      Function<SqlNode, RelRoot> stock = new Host().converter(engine);
      frontEnd = stock.compose(Host::parse);
      return;
    }
    AragoniteConnection connection =
        DriverManager.getConnection("jdbc:aragonite:model=model/sample.json;profile=" + profile)
            .unwrap(AragoniteConnection.class);
    QueryConverter converter = connection.converter();
    frontEnd =
        sql ->
            converter.convert(connection.parse(sql), Host.newCluster(connection.getTypeFactory()));
  }

  @Benchmark
  public void dialect(Meter meter, Blackhole results) throws Exception {
    for (String sql : queries) {
      results.consume(meter.measure(() -> frontEnd.apply(sql).rel.getRowType()));
    }
  }
}

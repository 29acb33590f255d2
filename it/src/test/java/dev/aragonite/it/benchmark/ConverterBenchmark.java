package dev.aragonite.it.benchmark;

import dev.aragonite.testing.TpchQueries;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.SqlNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The TPC-H queries, from SqlNode to RelRoot. */
@State(Scope.Thread)
public class ConverterBenchmark {
  @Param public Engine engine;

  private final List<String> texts = TpchQueries.numbers().mapToObj(TpchQueries::sql).toList();
  private Function<SqlNode, RelRoot> converter;
  private List<SqlNode> queries;

  @Setup
  public void createConverter() {
    converter = new Host().converter(engine);
  }

  /** Calcite's validator rewrites the tree that it is given, so each round needs new ones. */
  @Setup(Level.Invocation)
  public void parse() {
    queries = texts.stream().map(Host::parse).toList();
  }

  @Benchmark
  public void converter(Meter meter, Blackhole results) throws Exception {
    for (SqlNode query : queries) {
      results.consume(meter.measure(() -> converter.apply(query).rel.getRowType()));
    }
  }
}

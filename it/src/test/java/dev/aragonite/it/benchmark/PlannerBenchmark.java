package dev.aragonite.it.benchmark;

import dev.aragonite.Aragonite;
import dev.aragonite.testing.TpchQueries;
import java.util.List;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The TPC-H queries through a new {@link Planner} each: parse, validate, rel. */
@State(Scope.Thread)
public class PlannerBenchmark {
  @Param public Engine engine;

  private final List<String> queries = TpchQueries.numbers().mapToObj(TpchQueries::sql).toList();
  private final FrameworkConfig config = new Host().frameworkConfig();

  @Benchmark
  public void planner(Meter meter, Blackhole results) throws Exception {
    for (String sql : queries) {
      results.consume(meter.measure(() -> plan(sql)));
    }
  }

  private RelRoot plan(String sql) throws Exception {
    try (Planner planner =
        engine == Engine.CALCITE ? Frameworks.getPlanner(config) : Aragonite.planner(config)) {
      return planner.rel(planner.validate(planner.parse(sql)));
    }
  }
}

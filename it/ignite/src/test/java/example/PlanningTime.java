package example;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.calcite.sql.SqlNode;
import org.apache.ignite.internal.processors.query.calcite.CalciteQueryProcessor;
import org.apache.ignite.internal.processors.query.calcite.prepare.BaseQueryContext;
import org.apache.ignite.internal.processors.query.calcite.prepare.PlanningContext;
import org.apache.ignite.internal.processors.query.calcite.util.Commons;
import org.apache.ignite.logger.NullLogger;

/** Measures the planning thread's CPU time, with the two planners taking turns. */
record PlanningTime(Node node) {
  void print(List<String> queries) {
    print(
        "SqlNode to RelNode",
        queries,
        300,
        (query, context) ->
            context.planner().rel(context.planner().validateAndGetTypeMetadata(query).sqlNode()));
    print("All of planning", queries, 10, node.engine().prepareService()::prepareSingle);
  }

  /** The first half of the rounds is for warming up; the figure is the median of the rest. */
  private void print(
      String what, List<String> queries, int rounds, BiConsumer<SqlNode, PlanningContext> step) {
    long[][][] times = new long[2][queries.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int side = 0; side < 2; side++) {
        node.useAragonite(side == 1);
        for (int i = 0; i < queries.size(); i++) {
          times[side][i][round] = nanosOf(queries.get(i), step);
        }
      }
    }
    for (int side = 0; side < 2; side++) {
      double[] millis =
          Arrays.stream(times[side]).mapToDouble(PlanningTime::medianMillis).toArray();
      System.out.printf(
          "%s, %s: %.1f ms, of %s%n",
          what,
          side == 0 ? "stock" : "Aragonite",
          Arrays.stream(millis).sum(),
          Arrays.stream(millis).mapToObj("%.1f"::formatted).toList());
    }
  }

  private static double medianMillis(long[] nanos) {
    return Arrays.stream(nanos).skip(nanos.length / 2).sorted().toArray()[nanos.length / 4] / 1e6;
  }

  private long nanosOf(String sql, BiConsumer<SqlNode, PlanningContext> step) {
    SqlNode query =
        Commons.parse(sql, CalciteQueryProcessor.FRAMEWORK_CONFIG.getParserConfig()).get(0);
    BaseQueryContext statement =
        BaseQueryContext.builder()
            .defaultSchema(node.engine().schemaHolder().schema("PUBLIC"))
            .logger(new NullLogger())
            .build();
    PlanningContext context = PlanningContext.builder().parentContext(statement).query(sql).build();
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    step.accept(query, context);
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
  }
}

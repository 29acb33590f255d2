package dev.aragonite.dialect.spark;

import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.util.Litmus;

/** The names of the hints that Spark's profile knows, in lower case. */
final class SparkHints {
  static final Set<String> FOR_JOINS =
      Set.of(
          "broadcast",
          "broadcastjoin",
          "mapjoin",
          "merge",
          "shuffle_merge",
          "mergejoin",
          "shuffle_hash",
          "shuffle_replicate_nl");

  static final Set<String> FOR_PARTITIONING =
      Set.of("coalesce", "repartition", "repartition_by_range", "rebalance");

  private SparkHints() {}

  /** A hint stays where it was written, and one for joins also goes to the joins below. */
  static HintStrategyTable strategies() {
    HintStrategyTable.Builder table = HintStrategyTable.builder().errorHandler(Litmus.IGNORE);
    FOR_JOINS.forEach(
        name ->
            table.hintStrategy(
                name, (hint, rel) -> hint.inheritPath.isEmpty() || rel instanceof Join));
    FOR_PARTITIONING.forEach(
        name -> table.hintStrategy(name, (hint, rel) -> hint.inheritPath.isEmpty()));
    return table.build();
  }

  static boolean isForJoins(String name) {
    return FOR_JOINS.contains(name.toLowerCase(Locale.ROOT));
  }

  static boolean isForPartitioning(String name) {
    return FOR_PARTITIONING.contains(name.toLowerCase(Locale.ROOT));
  }
}

package dev.aragonite.analysis;

import java.util.Locale;
import java.util.Set;

/** The names of the hints that Spark's profile knows, in lower case. */
public final class SparkHints {
  public static final Set<String> FOR_JOINS =
      Set.of(
          "broadcast",
          "broadcastjoin",
          "mapjoin",
          "merge",
          "shuffle_merge",
          "mergejoin",
          "shuffle_hash",
          "shuffle_replicate_nl");

  public static final Set<String> FOR_PARTITIONING =
      Set.of("coalesce", "repartition", "repartition_by_range", "rebalance");

  private SparkHints() {}

  public static boolean isForJoins(String name) {
    return FOR_JOINS.contains(name.toLowerCase(Locale.ROOT));
  }

  public static boolean isForPartitioning(String name) {
    return FOR_PARTITIONING.contains(name.toLowerCase(Locale.ROOT));
  }
}

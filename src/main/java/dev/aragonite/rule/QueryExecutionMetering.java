package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apiguardian.api.API;

/**
 * Adds up the time, the runs and the effective runs of each rule. Safe to share between threads.
 */
@API(status = API.Status.STABLE)
public final class QueryExecutionMetering implements RuleListener {
  /** One rule's totals; a run is effective if it changes its node. */
  public record Totals(long nanos, long runs, long effectiveRuns) {
    private Totals plus(Totals other) {
      return new Totals(
          nanos + other.nanos, runs + other.runs, effectiveRuns + other.effectiveRuns);
    }
  }

  private final Map<String, Totals> byRule = new ConcurrentHashMap<>();

  @Override
  public void ruleRan(
      String batch, String rule, TreeNode<?> before, TreeNode<?> after, long nanos) {
    byRule.merge(rule, new Totals(nanos, 1, before == after ? 0 : 1), Totals::plus);
  }

  public Totals totals(String rule) {
    return byRule.getOrDefault(rule, new Totals(0, 0, 0));
  }

  /** A table of the rules that ran, the slowest first. */
  @Override
  public String toString() {
    StringBuilder table =
        new StringBuilder(
            String.format(
                Locale.ROOT, "%-36s %10s %8s %10s%n", "Rule", "Time (ms)", "Runs", "Effective"));
    byRule.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
        .forEach(
            entry ->
                table.append(
                    String.format(
                        Locale.ROOT,
                        "%-36s %10.3f %8d %10d%n",
                        entry.getKey(),
                        entry.getValue().nanos / 1e6,
                        entry.getValue().runs,
                        entry.getValue().effectiveRuns)));
    return table.toString();
  }
}

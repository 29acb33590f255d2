package dev.aragonite.lineage;

import dev.aragonite.plan.LogicalPlan;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement's results come from.
 *
 * @param columns the output columns of a query, or the columns that a DML statement writes
 * @param rows the table columns that filter, join, group or order the rows as a whole
 * @param output the qualified name of the table or view that the statement writes, if any
 */
@API(status = API.Status.STABLE)
public record Lineage(List<Column> columns, Sources rows, @Nullable List<String> output) {
  /**
   * One column of the result.
   *
   * @param sources what it is computed from, and what bears on it alone, such as its window's keys
   */
  public record Column(String name, Sources sources) {}

  /** The lineage of a resolved plan. */
  public static Lineage of(LogicalPlan plan) {
    return all(plan).get(0);
  }

  /** As {@link #of}, and then that of each further table that the statement writes in WITH. */
  public static List<Lineage> all(LogicalPlan plan) {
    return new LineageTracer(null).trace(plan);
  }

  /** Whether the statement neither gives nor writes rows, as a DROP. */
  public boolean isEmpty() {
    return columns.isEmpty() && output == null;
  }
}

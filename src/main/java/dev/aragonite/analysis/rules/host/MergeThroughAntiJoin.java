package dev.aragonite.analysis.rules.host;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.write.TableWrite;

/**
 * Leaves a MERGE that only inserts with just the source rows that match nothing.
 *
 * <pre>
 * TableWrite MERGE t [a] []        TableWrite MERGE t [a] []
 * +- Project [x#1 AS a#3]     =>   +- Project [x#1 AS a#3]
 *    +- Join LEFT                     +- Join ANTI
 * </pre>
 */
public final class MergeThroughAntiJoin extends AnalyzerRule<TableWrite> {
  public MergeThroughAntiJoin() {
    super(TableWrite.class);
  }

  @Override
  protected LogicalPlan apply(TableWrite write, AnalysisContext context) {
    return write.operation() == TableWrite.Operation.MERGE && write.updatedColumns().isEmpty()
        ? unmatched(write, context)
        : write;
  }

  private static LogicalPlan unmatched(LogicalPlan plan, AnalysisContext context) {
    if (!(plan instanceof Join join)) {
      return plan.mapChildren(child -> unmatched(child, context));
    }
    return join.type() != JoinType.LEFT
        ? join
        : new Join(
            join.origin(),
            JoinType.ANTI,
            false,
            join.left(),
            join.right(),
            join.expressions(),
            context.types());
  }
}

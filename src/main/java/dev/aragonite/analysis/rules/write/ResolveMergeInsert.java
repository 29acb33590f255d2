package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedMergeInsert;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/**
 * Fits the values of MERGE's INSERT clause to the table.
 *
 * <pre>
 * UnresolvedMergeInsert [b] [x#1]         Extend [NULL AS a#4, x#1 AS b#5]
 * +- Join LEFT                       =>   +- Join LEFT
 * </pre>
 */
public final class ResolveMergeInsert extends AnalyzerRule<UnresolvedMergeInsert> {
  public ResolveMergeInsert() {
    super(UnresolvedMergeInsert.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedMergeInsert insert, AnalysisContext context) {
    if (!insert.expressionsResolved()
        || insert.holds(NodeKind.AGGREGATE_CALL)
        || insert.holds(NodeKind.WINDOW_CALL)) {
      return insert;
    }
    WriteTarget target =
        WriteTarget.of(ResolveUpdate.targetOf(insert.child()), TableWrite.Operation.MERGE, context);
    List<Integer> positions =
        target == null
            ? null
            : target.insertedPositions(
                insert.columns(), insert.expressions().size(), true, insert.origin());
    return target == null || positions == null
        ? insert.child()
        : new Extend(
            insert.origin(),
            target.row(positions, insert.expressions(), false, insert.origin()).storedColumns(),
            insert.child());
  }
}

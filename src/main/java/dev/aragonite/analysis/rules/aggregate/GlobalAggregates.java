package dev.aragonite.analysis.rules.aggregate;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.subquery.UpdateOuterReferences;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;

/**
 * Puts an aggregate of all rows under a select list that has aggregate calls and no GROUP BY.
 *
 * <pre>
 * Project [SUM(a#1) AS s#2]          Project [SUM(a#1) AS s#2]
 * +- TableScan t [a#1]         =>    +- Aggregate [] []
 *                                       +- TableScan t [a#1]
 * </pre>
 */
public final class GlobalAggregates extends AnalyzerRule<UnaryPlan> {
  public GlobalAggregates() {
    super(UnaryPlan.class, NodeKind.AGGREGATE_CALL);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    if (!(plan instanceof Project || SelectBlock.isAboveBase(plan))
        || plan.aggregateBelow() != null
        || !plan.expressionsResolved()
        || UpdateOuterReferences.isPendingIn(plan, context)) {
      return plan;
    }
    return plan.withChild(
        SelectBlock.replaceBase(
            plan.child(), rows -> Aggregate.global(plan.origin(), rows, context.types())));
  }
}

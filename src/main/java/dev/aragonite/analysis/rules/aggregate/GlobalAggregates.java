package dev.aragonite.analysis.rules.aggregate;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.subquery.UpdateOuterReferences;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.List;
import org.apache.calcite.sql.SqlKind;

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
    if (!makeAGroup(plan.expressions())) {
      LogicalPlan refused =
          plan.transformExpressionsUp(
              NodeKind.AGGREGATE_CALL,
              node ->
                  AggregateCall.isGroupAggregate(node)
                      ? context.reject(
                          node, ErrorClass.INVALID_GROUPING, "GROUP_ID needs a query that groups")
                      : node);
      if (refused != plan) {
        return refused;
      }
    }
    return plan.withChild(
        SelectBlock.replaceBase(
            plan.child(), rows -> Aggregate.global(plan.origin(), rows, context.types())));
  }

  private static boolean makeAGroup(List<Expression> values) {
    return Nodes.any(values, value -> makesAGroup(value) || makeAGroup(value.children()));
  }

  private static boolean makesAGroup(Expression node) {
    return AggregateCall.isGroupAggregate(node)
        && ((AggregateCall) node).function().getKind() != SqlKind.GROUP_ID;
  }
}

package dev.aragonite.analysis.rules.aggregate;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.subquery.UpdateOuterReferences;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.List;

/**
 * Moves the aggregate calls of SELECT, HAVING and ORDER BY into the Aggregate, and makes what is
 * left read the Aggregate's output. A column that is neither a key nor inside a call is an error.
 *
 * <pre>
 * Filter (SUM(b#2) > a#1)            Filter ($f1#3 > a#1)
 * +- Aggregate [a#1] []        =>    +- Aggregate [a#1] [SUM(b#2) AS $f1#3]
 * </pre>
 */
public final class ResolveAggregateFunctions extends AnalyzerRule<UnaryPlan> {
  public ResolveAggregateFunctions() {
    super(UnaryPlan.class);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    Aggregate aggregate = plan.aggregateBelow();
    if (aggregate == null
        || !plan.expressionsResolved()
        || UpdateOuterReferences.isPendingIn(plan, context)) {
      return plan;
    }
    boolean mayRollUpConstants = aggregate.groupingSets().size() > 1;
    if (!mayRollUpConstants
        && !plan.holds(NodeKind.AGGREGATE_CALL)
        && (plan.resolved() || !plan.hasMissingInput())) {
      return plan;
    }
    GroupedRow row = new GroupedRow(aggregate, plan.child(), context);
    List<Expression> expressions =
        Nodes.map(plan.expressions(), plan instanceof Project ? row::readItem : row::read);
    if (expressions == plan.expressions()) {
      return plan;
    }
    Aggregate grown = row.aggregate();
    return plan.with(expressions, SelectBlock.replaceBase(plan.child(), old -> grown));
  }
}

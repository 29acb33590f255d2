package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.config.NullCollation;

/**
 * Says where NULLs sort for each key that leaves it to the configured null collation.
 *
 * <pre>
 * 'Sort [a#1]   =>   Sort [a#1 NULLS FIRST]
 * </pre>
 */
public final class ResolveNullOrder extends AnalyzerRule<LogicalPlan> {
  public ResolveNullOrder() {
    super(LogicalPlan.class, NodeKind.DEFAULT_NULL_ORDER);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    NullCollation collation = context.config().validator().defaultNullCollation();
    return plan.transformExpressionsUp(
        NodeKind.DEFAULT_NULL_ORDER,
        node ->
            node instanceof SortOrder key && key.nulls() == SortOrder.Nulls.DEFAULT
                ? key.withNullsLast(collation.last(key.isDescending()))
                : node);
  }
}

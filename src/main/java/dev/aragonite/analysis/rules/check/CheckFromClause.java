package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.tree.NodeKind;

/**
 * Requires a FROM clause where the conformance does. It changes no plan.
 *
 * <pre>
 * SELECT 1   =>   FROM_REQUIRED
 * </pre>
 */
public final class CheckFromClause extends AnalyzerRule<OneRowRelation> {
  public CheckFromClause() {
    super(OneRowRelation.class, NodeKind.ONE_ROW);
  }

  @Override
  protected LogicalPlan apply(OneRowRelation row, AnalysisContext context) {
    if (context.conformance().isFromRequired() && !row.isBuilt()) {
      context.report(ErrorClass.FROM_REQUIRED.at(row.origin()));
    }
    return row;
  }
}

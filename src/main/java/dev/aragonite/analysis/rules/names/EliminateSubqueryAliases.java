package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.tree.NodeKind;

/**
 * Drops alias nodes, which have no work left once the names are bound.
 *
 * <pre>
 * SubqueryAlias e
 * +- TableScan emp    =>    TableScan emp
 * </pre>
 */
public final class EliminateSubqueryAliases extends AnalyzerRule<SubqueryAlias> {
  public EliminateSubqueryAliases() {
    super(SubqueryAlias.class, NodeKind.SUBQUERY_ALIAS);
  }

  @Override
  protected LogicalPlan apply(SubqueryAlias alias, AnalysisContext context) {
    return alias.child();
  }
}

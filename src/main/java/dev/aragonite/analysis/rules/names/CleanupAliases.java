package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;

/**
 * Keeps aliases only at the top of named expressions.
 *
 * <pre>
 * Project [((a#1 AS x#2) + 1) AS y#3]    =>    Project [(a#1 + 1) AS y#3]
 * </pre>
 */
public final class CleanupAliases extends AnalyzerRule<LogicalPlan> {
  public CleanupAliases() {
    super(LogicalPlan.class, NodeKind.NESTED_ALIAS);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.mapExpressions(
        top -> top.mapChildren(child -> child.transformUp(NodeKind.ALIAS.bit(), Alias::strip)));
  }
}

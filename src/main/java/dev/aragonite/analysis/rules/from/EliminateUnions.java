package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.tree.NodeKind;

/**
 * Removes a union of one child.
 *
 * <pre>
 * Union ALL
 * +- Project [a#1]    =>    Project [a#1]
 * </pre>
 */
public final class EliminateUnions extends AnalyzerRule<SetOperation> {
  public EliminateUnions() {
    super(SetOperation.class, NodeKind.SINGLETON_UNION);
  }

  @Override
  protected LogicalPlan apply(SetOperation union, AnalysisContext context) {
    LogicalPlan only = union.children().get(0);
    return union.isAll() ? only : new Distinct(union.origin(), only);
  }
}

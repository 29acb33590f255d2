package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.Retyping;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;

/**
 * Gives a column that was bound before, to another plan, the nullability that it has where it is
 * now read, and types again what is computed from it.
 *
 * <pre>
 * Project [(b#2 NOT NULL + 1) NOT NULL]        Project [(b#2 + 1)]
 * +- Join LEFT                            =>   +- Join LEFT
 * </pre>
 */
public final class UpdateNullability extends AnalyzerRule<LogicalPlan> {
  public UpdateNullability() {
    super(LogicalPlan.class, NodeKind.BOUND_COLUMN);
  }

  @Override
  public boolean reachesAncestors() {
    return true;
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return context.hasErrors() ? plan : Retyping.fromInputs(plan, context);
  }
}

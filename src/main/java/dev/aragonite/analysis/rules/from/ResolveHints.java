package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.plan.unresolved.UnresolvedHint;
import dev.aragonite.tree.NodeKind;

/**
 * Passes hints on to the RelNodes, where the host's strategies judge them.
 *
 * <pre>
 * UnresolvedHint fast(t)  =>  ResolvedHint fast(t)
 * </pre>
 */
public final class ResolveHints extends AnalyzerRule<UnresolvedHint> {
  public ResolveHints() {
    super(UnresolvedHint.class, NodeKind.HINT);
  }

  @Override
  protected LogicalPlan apply(UnresolvedHint written, AnalysisContext context) {
    return new ResolvedHint(written.origin(), written.hints(), written.child());
  }
}

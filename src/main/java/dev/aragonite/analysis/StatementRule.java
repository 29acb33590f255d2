package dev.aragonite.analysis;

import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import org.apiguardian.api.API;

/**
 * A rule of the Statement batch: it is offered the top of a statement that holds one of its kinds.
 */
@API(status = API.Status.STABLE)
public abstract class StatementRule extends AnalyzerRule<LogicalPlan> {
  protected StatementRule(NodeKind... kinds) {
    super(LogicalPlan.class, kinds);
  }

  @Override
  public final boolean reachesAncestors() {
    return true;
  }
}

package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.QualifiedRows;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * Calls over the WINDOW definitions that nothing names, which are resolved only for their errors.
 */
public final class UnusedWindows extends QualifiedRows {
  public UnusedWindows(Origin origin, List<Expression> calls, LogicalPlan child) {
    super(origin, calls, child, 0);
  }

  @Override
  public long computedKinds() {
    return NodeKind.mask(NodeKind.WINDOW_CALL, NodeKind.AGGREGATE_CALL);
  }

  @Override
  protected boolean isComplete() {
    return false;
  }

  @Override
  public String clauseName() {
    return "WINDOW";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnusedWindows(origin(), newExpressions, newChild);
  }
}

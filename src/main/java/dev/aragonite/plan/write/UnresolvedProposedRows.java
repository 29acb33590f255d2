package dev.aragonite.plan.write;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The rows that the child, an INSERT, would write: {@code excluded} in ON CONFLICT. */
public final class UnresolvedProposedRows extends UnresolvedUnaryPlan {
  public UnresolvedProposedRows(Origin origin, LogicalPlan insert) {
    super(origin, List.of(), insert, 0);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedProposedRows(origin(), newChild);
  }
}

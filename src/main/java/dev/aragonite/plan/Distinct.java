package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;

/** Keeps one of each set of equal rows. */
public final class Distinct extends PassThroughPlan {
  public Distinct(Origin origin, LogicalPlan child) {
    super(origin, List.of(), child, 0);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Distinct(origin(), newChild);
  }
}

package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;

/** GROUP BY, until its keys are bound and its grouping sets are written out. */
public final class UnresolvedAggregate extends UnresolvedUnaryPlan {
  public UnresolvedAggregate(Origin origin, List<Expression> keys, LogicalPlan child) {
    super(origin, keys, child, 0);
  }

  @Override
  public String clauseName() {
    return "GROUP BY";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedAggregate(origin(), newExpressions, newChild);
  }
}

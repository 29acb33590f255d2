package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** GROUP BY, until its keys are bound and its grouping sets are written out. */
public final class UnresolvedAggregate extends UnresolvedUnaryPlan {
  private final boolean takesAnyValue;

  public UnresolvedAggregate(Origin origin, List<Expression> keys, LogicalPlan child) {
    this(origin, keys, false, child);
  }

  public UnresolvedAggregate(
      Origin origin, List<Expression> keys, boolean takesAnyValue, LogicalPlan child) {
    super(origin, keys, child, NodeKind.UNRESOLVED_GROUP_BY.bit());
    this.takesAnyValue = takesAnyValue;
  }

  /** Whether a column that is not grouped gives any of its values, as in {@code SELECT ... BY}. */
  public boolean takesAnyValue() {
    return takesAnyValue;
  }

  @Override
  public String clauseName() {
    return "GROUP BY";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedAggregate(origin(), newExpressions, takesAnyValue, newChild);
  }

  @Override
  protected boolean namesSelectItems() {
    return true;
  }
}

package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * An operator that a rule must replace, and whose expressions cannot name its children's columns.
 */
public abstract class UnresolvedClosedPlan extends LogicalPlan {
  protected UnresolvedClosedPlan(
      Origin origin, List<Expression> expressions, List<LogicalPlan> children, long kinds) {
    super(origin, expressions, children, kinds);
  }

  @Override
  public final Scope inputScope() {
    return Scope.EMPTY;
  }

  @Override
  protected final List<Attribute> deriveOutput() {
    return List.of();
  }

  @Override
  protected final boolean isComplete() {
    return false;
  }
}

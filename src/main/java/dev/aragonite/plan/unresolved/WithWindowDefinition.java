package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** A WINDOW clause, over the SELECT that it belongs to. The expressions are {@code WindowSpec}s. */
public final class WithWindowDefinition extends UnresolvedUnaryPlan {
  private final List<String> names;

  public WithWindowDefinition(
      Origin origin, List<String> names, List<Expression> specs, LogicalPlan child) {
    super(origin, specs, child, NodeKind.WINDOW_DEFINITION.bit());
    this.names = names;
  }

  public List<String> names() {
    return names;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new WithWindowDefinition(origin(), names, newExpressions, newChild);
  }

  @Override
  protected List<?> details() {
    return names;
  }
}

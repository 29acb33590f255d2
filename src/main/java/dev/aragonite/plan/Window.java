package dev.aragonite.plan;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** Appends the values of window calls that share a partitioning and an order. */
public final class Window extends PassThroughPlan {
  public Window(Origin origin, List<Alias> calls, LogicalPlan child) {
    super(origin, calls, child, 0);
  }

  @Override
  public List<Alias> appended() {
    return asAliases(expressions());
  }

  @Override
  public long computedKinds() {
    return NodeKind.WINDOW_CALL.bit();
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Window(origin(), asAliases(newExpressions), newChild);
  }
}

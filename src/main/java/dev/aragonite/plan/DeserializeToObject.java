package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * Holds the expression that reads each of its child's rows as a Java object. The rows pass
 * unchanged.
 */
public final class DeserializeToObject extends PassThroughPlan {
  public DeserializeToObject(Origin origin, Expression deserializer, LogicalPlan child) {
    super(origin, List.of(deserializer), child, 0);
  }

  public Expression deserializer() {
    return expressions().get(0);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new DeserializeToObject(origin(), newExpressions.get(0), newChild);
  }
}

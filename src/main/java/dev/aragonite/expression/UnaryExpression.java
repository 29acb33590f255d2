package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import java.util.List;

/** An expression of one operand. */
public abstract class UnaryExpression extends Expression {
  protected UnaryExpression(Origin origin, Expression child, long ownKinds) {
    super(origin, List.of(child), ownKinds);
  }

  public final Expression child() {
    return children().get(0);
  }

  protected abstract Expression withChild(Expression newChild);

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return withChild(newChildren.get(0));
  }
}

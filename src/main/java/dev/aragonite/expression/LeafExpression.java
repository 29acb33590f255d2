package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import java.util.List;

/** An expression without operands. */
public abstract class LeafExpression extends Expression {
  protected LeafExpression(Origin origin, long ownKinds) {
    super(origin, List.of(), ownKinds);
  }

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return this;
  }
}

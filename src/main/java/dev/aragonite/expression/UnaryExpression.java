package dev.aragonite.expression;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An expression of one operand. */
@API(status = API.Status.STABLE)
public abstract class UnaryExpression extends Expression {
  protected UnaryExpression(Origin origin, Expression child, long ownKinds) {
    this(origin, child, ownKinds, null);
  }

  protected UnaryExpression(
      Origin origin, Expression child, long ownKinds, @Nullable RelDataType type) {
    super(origin, FixedList.of(child), ownKinds, type);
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

package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An expression without operands. */
@API(status = API.Status.STABLE)
public abstract class LeafExpression extends Expression {
  protected LeafExpression(Origin origin, long ownKinds) {
    this(origin, ownKinds, null);
  }

  protected LeafExpression(Origin origin, long ownKinds, @Nullable RelDataType type) {
    super(origin, ownKinds, type);
  }

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return this;
  }
}

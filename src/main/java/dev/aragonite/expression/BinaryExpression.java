package dev.aragonite.expression;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An expression that is written with a symbol between its two operands. */
@API(status = API.Status.STABLE)
public abstract class BinaryExpression extends Expression {
  protected BinaryExpression(Origin origin, Expression left, Expression right, long ownKinds) {
    this(origin, FixedList.of(left, right), ownKinds, null);
  }

  BinaryExpression(
      Origin origin, List<Expression> operands, long ownKinds, @Nullable RelDataType type) {
    super(origin, operands, ownKinds, type);
  }

  public abstract String symbol();

  public final Expression left() {
    return children().get(0);
  }

  public final Expression right() {
    return children().get(1);
  }

  protected abstract Expression withOperands(Expression newLeft, Expression newRight);

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return withOperands(newChildren.get(0), newChildren.get(1));
  }

  @Override
  public void print(TreePrinter out) {
    out.add("(").add(left()).add(" " + symbol() + " ").add(right()).add(")");
  }
}

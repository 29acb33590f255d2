package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** The formula of {@code formula AS MEASURE name}, until it is bound and typed. */
public final class UnresolvedMeasure extends UnaryExpression {
  public UnresolvedMeasure(Origin origin, Expression formula) {
    super(origin, formula, unresolved(NodeKind.MEASURE));
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UnresolvedMeasure(origin(), newChild);
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add("MEASURE(").add(child()).add(")");
  }
}

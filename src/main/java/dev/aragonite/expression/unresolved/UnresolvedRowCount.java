package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** The count of a LIMIT or an OFFSET, when it is not written as a plain number or parameter. */
public final class UnresolvedRowCount extends UnaryExpression {
  public UnresolvedRowCount(Expression child) {
    super(child.origin(), child, unresolved(NodeKind.UNRESOLVED_ORDINAL));
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UnresolvedRowCount(newChild);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child());
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }
}

package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** A select item that was given no name. */
public final class UnresolvedAlias extends UnaryExpression {
  public UnresolvedAlias(Expression child) {
    super(child.origin(), child, unresolved(NodeKind.UNRESOLVED_ALIAS));
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UnresolvedAlias(newChild);
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child());
  }
}

package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** {@code value.name}, before the value's type is known. */
public final class UnresolvedField extends UnaryExpression {
  private final String name;

  public UnresolvedField(Origin origin, Expression child, String name) {
    super(origin, child, unresolved(NodeKind.UNRESOLVED_FIELD));
    this.name = name;
  }

  public String name() {
    return name;
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UnresolvedField(origin(), newChild, name);
  }

  @Override
  protected List<?> arguments() {
    return List.of(name);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child()).add("." + name);
  }
}

package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** Expressions that an operator keeps together. It has no value of its own. */
public final class Tuple extends Expression {
  public Tuple(Origin origin, List<Expression> parts) {
    super(origin, parts, 0);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new Tuple(origin(), newChildren);
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add("(").join(children(), ", ").add(")");
  }
}

package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** A whole number in ORDER BY or GROUP BY, which may be a position in the select list. */
public final class UnresolvedOrdinal extends UnaryExpression {
  private final long position;

  /**
   * Makes an ordinal.
   *
   * @param literal what the number means where the conformance has no ordinals
   */
  public UnresolvedOrdinal(long position, Expression literal) {
    super(literal.origin(), literal, unresolved(NodeKind.UNRESOLVED_ORDINAL));
    this.position = position;
  }

  public long position() {
    return position;
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UnresolvedOrdinal(position, newChild);
  }

  @Override
  protected List<?> arguments() {
    return List.of(position);
  }

  @Override
  public void print(TreePrinter out) {
    out.add("ordinal(" + position + ")");
  }
}

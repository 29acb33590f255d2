package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/**
 * {@code window(time, size[, slide[, start]])}: each window that holds the time. It is never
 * resolved, as a column of an expanded row takes its place.
 */
public final class TimeWindow extends Expression {
  /** The name of that column. */
  public static final String NAME = "window";

  public TimeWindow(Origin origin, List<Expression> operands) {
    super(origin, operands, unresolved(NodeKind.TIME_WINDOW));
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new TimeWindow(origin(), newChildren);
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add(NAME + "(").join(children(), ", ").add(")");
  }
}

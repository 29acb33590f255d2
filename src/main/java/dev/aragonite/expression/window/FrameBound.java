package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One end of a window frame. Its child, if it has one, is the offset. */
public final class FrameBound extends Expression {
  /** The kinds of bound, in the order of the rows that they reach. */
  public enum Position {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  private final Position position;

  public FrameBound(Origin origin, Position position, @Nullable Expression offset) {
    super(origin, offset == null ? List.of() : List.of(offset), 0);
    this.position = position;
  }

  public static FrameBound of(Position position) {
    return new FrameBound(Origin.NONE, position, null);
  }

  public Position position() {
    return position;
  }

  public @Nullable Expression offset() {
    return children().isEmpty() ? null : children().get(0);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new FrameBound(origin(), position, newChildren.get(0));
  }

  @Override
  protected List<?> arguments() {
    return List.of(position);
  }

  @Override
  public void print(TreePrinter out) {
    out.join(Nodes.concat(children(), List.of(position.name().replace('_', ' '))), " ");
  }
}

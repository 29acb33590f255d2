package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The struct of one time window's start and end. The operands are a time, and how many milliseconds
 * the window starts before the last one that starts at or before that time.
 */
public final class WindowBounds extends Expression {
  /**
   * Where windows lie, in milliseconds.
   *
   * @param offset from the epoch to the start of a window
   */
  public record Grid(long size, long slide, long offset) {}

  private final Grid grid;
  private final RelDataType type;

  public WindowBounds(
      Origin origin, Expression time, Expression earlierBy, Grid grid, RelDataType type) {
    super(origin, List.of(time, earlierBy), 0);
    this.grid = grid;
    this.type = type;
  }

  public Expression time() {
    return children().get(0);
  }

  public Grid grid() {
    return grid;
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new WindowBounds(origin(), newChildren.get(0), newChildren.get(1), grid, type);
  }

  @Override
  protected List<?> arguments() {
    return List.of(grid);
  }
}

package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** The rows of a partition that a window function sees from the current row. */
public final class WindowFrame extends Expression {
  /** The rows that are left out of the frame. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  private final boolean rows;
  private final Exclusion exclusion;
  private final boolean allowPartial;

  /**
   * Makes a frame.
   *
   * @param rows true for ROWS, false for RANGE
   */
  public WindowFrame(
      Origin origin,
      boolean rows,
      FrameBound lower,
      FrameBound upper,
      Exclusion exclusion,
      boolean allowPartial) {
    super(origin, List.of(lower, upper), 0);
    this.rows = rows;
    this.exclusion = exclusion;
    this.allowPartial = allowPartial;
  }

  public static WindowFrame of(boolean rows, FrameBound lower, FrameBound upper) {
    return new WindowFrame(Origin.NONE, rows, lower, upper, Exclusion.NO_OTHERS, true);
  }

  public boolean isRows() {
    return rows;
  }

  public FrameBound lower() {
    return (FrameBound) children().get(0);
  }

  public FrameBound upper() {
    return (FrameBound) children().get(1);
  }

  public Exclusion exclusion() {
    return exclusion;
  }

  public boolean allowsPartial() {
    return allowPartial;
  }

  public boolean hasOffset() {
    return lower().offset() != null || upper().offset() != null;
  }

  /** Whether the frame is sure to hold the current row. */
  public boolean isAlwaysNonEmpty() {
    return !hasOffset() && exclusion == Exclusion.NO_OTHERS && allowPartial;
  }

  public WindowFrame withBounds(FrameBound lower, FrameBound upper) {
    return new WindowFrame(origin(), rows, lower, upper, exclusion, allowPartial);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return withBounds((FrameBound) newChildren.get(0), (FrameBound) newChildren.get(1));
  }

  @Override
  protected List<?> arguments() {
    return List.of(rows, exclusion, allowPartial);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(rows ? "ROWS BETWEEN " : "RANGE BETWEEN ").join(children(), " AND ");
    out.add(exclusion == Exclusion.NO_OTHERS ? "" : " EXCLUDE " + exclusion);
    out.add(allowPartial ? "" : " DISALLOW PARTIAL");
  }
}

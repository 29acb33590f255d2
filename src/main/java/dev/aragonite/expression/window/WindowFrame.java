package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /**
   * How many rows a ROWS frame has where no end of the partition cuts it short, if that is fixed.
   */
  public @Nullable BigDecimal size() {
    BigDecimal first = distance(lower());
    BigDecimal last = distance(upper());
    return first == null || last == null || exclusion != Exclusion.NO_OTHERS
        ? null
        : last.subtract(first).add(BigDecimal.ONE);
  }

  private static @Nullable BigDecimal distance(FrameBound bound) {
    if (bound.offset() instanceof Literal literal && literal.value() instanceof BigDecimal rows) {
      return bound.position() == FrameBound.Position.PRECEDING ? rows.negate() : rows;
    }
    return bound.position() == FrameBound.Position.CURRENT_ROW ? BigDecimal.ZERO : null;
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

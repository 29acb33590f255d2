package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows OVER. Its children are the partition keys, the sort keys and the frame. */
public final class WindowSpec extends Expression {
  private final @Nullable String base;
  private final boolean bareName;
  private final int partitionCount;
  private final int orderCount;

  /**
   * Makes a specification.
   *
   * @param base the name of the WINDOW definition that this one is, or adds to
   * @param order {@link SortOrder}s
   */
  public WindowSpec(
      Origin origin,
      @Nullable String base,
      List<Expression> partition,
      List<Expression> order,
      @Nullable WindowFrame frame) {
    this(
        origin,
        base,
        false,
        partition.size(),
        order.size(),
        Nodes.concat(Nodes.concat(partition, order), frame == null ? List.of() : List.of(frame)));
  }

  private WindowSpec(
      Origin origin,
      @Nullable String base,
      boolean bareName,
      int partitionCount,
      int orderCount,
      List<Expression> children) {
    super(origin, children, base == null ? 0 : unresolved(NodeKind.WINDOW_DEFINITION));
    this.base = base;
    this.bareName = bareName;
    this.partitionCount = partitionCount;
    this.orderCount = orderCount;
  }

  public @Nullable String base() {
    return base;
  }

  /** {@code OVER w}, which is that very window, where {@code OVER (w)} builds on it. */
  public static WindowSpec named(Origin origin, String name) {
    return new WindowSpec(origin, name, true, 0, 0, List.of());
  }

  public boolean isBareName() {
    return bareName;
  }

  public List<Expression> partition() {
    return children().subList(0, partitionCount);
  }

  public List<Expression> order() {
    return children().subList(partitionCount, partitionCount + orderCount);
  }

  public @Nullable WindowFrame frame() {
    int position = partitionCount + orderCount;
    return position < children().size() ? (WindowFrame) children().get(position) : null;
  }

  public WindowSpec withFrame(@Nullable WindowFrame frame) {
    return new WindowSpec(origin(), base, partition(), order(), frame);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new WindowSpec(origin(), base, bareName, partitionCount, orderCount, newChildren);
  }

  @Override
  protected List<?> arguments() {
    return Arrays.asList(base, bareName, partitionCount, orderCount);
  }

  @Override
  public void print(TreePrinter out) {
    String separator = "";
    out.add("(");
    if (base != null) {
      out.add(base);
      separator = " ";
    }
    if (partitionCount > 0) {
      out.add(separator + "PARTITION BY ").join(partition(), ", ");
      separator = " ";
    }
    if (orderCount > 0) {
      out.add(separator + "ORDER BY ").join(order(), ", ");
      separator = " ";
    }
    if (frame() != null) {
      out.add(separator).add(frame());
    }
    out.add(")");
  }
}

package dev.aragonite.dsl;

import dev.aragonite.expression.Literal;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The rows that {@link Column#over} sees: a partitioning, an order and a frame. Immutable. */
@API(status = API.Status.STABLE)
public final class Window {
  /** As the start of a frame: the first row of the partition. */
  public static final long UNBOUNDED_PRECEDING = Long.MIN_VALUE;

  public static final long CURRENT_ROW = 0;

  /** As the end of a frame: the last row of the partition. */
  public static final long UNBOUNDED_FOLLOWING = Long.MAX_VALUE;

  private record Frame(boolean rows, long start, long end) {}

  private final List<Column> partition;
  private final List<Column> order;
  private final @Nullable Frame frame;

  private Window(List<Column> partition, List<Column> order, @Nullable Frame frame) {
    this.partition = partition;
    this.order = order;
    this.frame = frame;
  }

  /** All the rows, as one partition. */
  public static Window all() {
    return new Window(List.of(), List.of(), null);
  }

  public static Window partitionBy(Column... keys) {
    return new Window(List.of(keys), List.of(), null);
  }

  public static Window partitionBy(String... keys) {
    return new Window(Column.named(keys), List.of(), null);
  }

  public Window orderBy(Column... keys) {
    return new Window(partition, List.of(keys), frame);
  }

  public Window orderBy(String... keys) {
    return new Window(partition, Column.named(keys), frame);
  }

  /** A frame in rows from the current one; a negative number is before it. */
  public Window rowsBetween(long start, long end) {
    return new Window(partition, order, new Frame(true, start, end));
  }

  /** A frame in values of the sort key from the current one's. */
  public Window rangeBetween(long start, long end) {
    return new Window(partition, order, new Frame(false, start, end));
  }

  WindowSpec specification(Terms terms) {
    return new WindowSpec(
        Origin.NONE,
        null,
        terms.values(partition),
        terms.order(order),
        frame == null
            ? null
            : WindowFrame.of(frame.rows, bound(frame.start, terms), bound(frame.end, terms)));
  }

  private static FrameBound bound(long offset, Terms terms) {
    if (offset == UNBOUNDED_PRECEDING || offset == UNBOUNDED_FOLLOWING) {
      return FrameBound.of(
          offset < 0
              ? FrameBound.Position.UNBOUNDED_PRECEDING
              : FrameBound.Position.UNBOUNDED_FOLLOWING);
    } else if (offset == CURRENT_ROW) {
      return FrameBound.of(FrameBound.Position.CURRENT_ROW);
    }
    long distance = Math.abs(offset);
    return new FrameBound(
        Origin.NONE,
        offset < 0 ? FrameBound.Position.PRECEDING : FrameBound.Position.FOLLOWING,
        distance <= Integer.MAX_VALUE
            ? Literal.of((int) distance, terms.types())
            : Constants.of(distance, terms));
  }
}

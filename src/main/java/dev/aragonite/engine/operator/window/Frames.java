package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.runtime.SqlFunctions;
import org.jspecify.annotations.Nullable;

/** Finds the frame of each row of a partition. */
final class Frames {
  private final Window.Group group;
  private final RelDataType inputType;
  private final Partition partition;

  Frames(Window.Group group, RelDataType inputType, Partition partition) {
    this.group = group;
    this.inputType = inputType;
    this.partition = partition;
  }

  Frame of(int row) {
    int start = edge(group.lowerBound, row, false);
    int end = edge(group.upperBound, row, true);
    int firstPeer = partition.firstPeer(row);
    int endOfPeers = partition.endOfPeers(row);
    return switch (group.exclude) {
      case EXCLUDE_NO_OTHER -> new Frame(start, end, 0, 0, -1);
      case EXCLUDE_CURRENT_ROW -> new Frame(start, end, row, row + 1, -1);
      case EXCLUDE_GROUP -> new Frame(start, end, firstPeer, endOfPeers, -1);
      case EXCLUDE_TIES -> new Frame(start, end, firstPeer, endOfPeers, row);
    };
  }

  /** The first row that a lower bound takes in, or the first that an upper bound leaves out. */
  private int edge(RexWindowBound bound, int row, boolean upper) {
    if (bound.isUnbounded()) {
      return bound.isPreceding() ? 0 : partition.size();
    }
    RexNode offset = bound.getOffset();
    BigDecimal distance = offset == null ? BigDecimal.ZERO : distance(bound, offset, row);
    if (group.isRows) {
      double edge = row + distance.doubleValue() + (upper ? 1 : 0);
      return (int) Math.max(0, Math.min(partition.size(), edge));
    }
    if (offset == null || key(row) == null) {
      return upper ? partition.endOfPeers(row) : partition.firstPeer(row);
    }
    return edgeOfRange(row, distance, offset.getType(), upper);
  }

  private BigDecimal distance(RexWindowBound bound, RexNode offset, int row) {
    Object value = partition.value(row, offset);
    if (value == null || SqlFunctions.toBigDecimal(value).signum() < 0) {
      throw new IllegalArgumentException("A frame's offset must not be NULL or negative: " + value);
    }
    BigDecimal distance = SqlFunctions.toBigDecimal(value);
    return bound.isPreceding() ? distance.negate() : distance;
  }

  private int edgeOfRange(int row, BigDecimal distance, RelDataType offsetType, boolean upper) {
    RelFieldCollation order = order();
    int sign = order.getDirection().isDescending() ? -1 : 1;
    RangeScale scale =
        new RangeScale(inputType.getFieldList().get(order.getFieldIndex()).getType(), offsetType);
    Number limit = scale.shift(requireNonNull(key(row)), sign < 0 ? distance.negate() : distance);
    int low = 0;
    int high = partition.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      Object key = key(middle);
      // The NULL keys are at one end, outside every range.
      int side = key == null ? middle - row : sign * scale.compare(key, limit);
      if (side < 0 || (upper && side == 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private @Nullable Object key(int row) {
    return partition.row(row)[order().getFieldIndex()];
  }

  private RelFieldCollation order() {
    return group.orderKeys.getFieldCollations().get(0);
  }
}

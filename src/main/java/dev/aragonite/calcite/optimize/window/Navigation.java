package dev.aragonite.calcite.optimize.window;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The window functions that are not aggregates: they count rows, or fetch from another row. */
final class Navigation {
  private static final Set<SqlKind> FUNCTIONS =
      EnumSet.of(
          SqlKind.ROW_NUMBER,
          SqlKind.RANK,
          SqlKind.DENSE_RANK,
          SqlKind.PERCENT_RANK,
          SqlKind.CUME_DIST,
          SqlKind.NTILE,
          SqlKind.LEAD,
          SqlKind.LAG,
          SqlKind.FIRST_VALUE,
          SqlKind.LAST_VALUE,
          SqlKind.NTH_VALUE);

  private Navigation() {}

  static boolean handles(RexCall call) {
    return call.isA(FUNCTIONS);
  }

  static @Nullable Object evaluate(
      Window.RexWinAggCall call, Partition partition, int row, Frame frame) {
    int size = partition.size();
    return switch (call.getKind()) {
      case ROW_NUMBER -> count(call, row + 1);
      case RANK -> count(call, partition.firstPeer(row) + 1);
      case DENSE_RANK -> count(call, partition.groupOf(row) + 1);
      case PERCENT_RANK -> (double) partition.firstPeer(row) / Math.max(1, size - 1);
      case CUME_DIST -> (double) partition.endOfPeers(row) / size;
      case NTILE -> tile(call, partition, row);
      case LEAD -> neighbour(call, partition, row, 1);
      case LAG -> neighbour(call, partition, row, -1);
      case FIRST_VALUE -> valueAt(call, partition, find(call, partition, frame, 1, 1));
      case LAST_VALUE -> valueAt(call, partition, find(call, partition, frame, -1, 1));
      default -> nth(call, partition, row, frame);
    };
  }

  private static Object count(RexCall call, long count) {
    return call.getType().getSqlTypeName() == SqlTypeName.INTEGER ? (Object) (int) count : count;
  }

  /** The first tiles have one row more than the others. */
  private static @Nullable Object tile(RexCall call, Partition partition, int row) {
    Long tiles = positive(call, 0, partition, row);
    if (tiles == null) {
      return null;
    }
    long small = partition.size() / tiles;
    long large = partition.size() % tiles;
    return count(call, 1 + (row < large * (small + 1) ? row / (small + 1) : (row - large) / small));
  }

  private static @Nullable Object nth(
      Window.RexWinAggCall call, Partition partition, int row, Frame frame) {
    Long n = positive(call, 1, partition, row);
    return n == null ? null : valueAt(call, partition, find(call, partition, frame, 1, n));
  }

  private static @Nullable Object neighbour(
      Window.RexWinAggCall call, Partition partition, int row, int direction) {
    List<RexNode> operands = call.getOperands();
    Object offset = operands.size() > 1 ? partition.value(row, operands.get(1)) : (Object) 1;
    if (offset == null) {
      return null;
    }
    long steps = direction * SqlFunctions.toLong(offset);
    Frame side =
        steps > 0 ? new Frame(row + 1, partition.size(), 0, 0, -1) : new Frame(0, row, 0, 0, -1);
    int found = steps == 0 ? row : find(call, partition, side, Long.signum(steps), Math.abs(steps));
    return found < 0 && operands.size() > 2
        ? partition.value(row, operands.get(2))
        : valueAt(call, partition, found);
  }

  /** The nth row of a frame from its start (direction 1) or its end (-1), or else -1. */
  private static int find(
      Window.RexWinAggCall call, Partition partition, Frame frame, int direction, long n) {
    long remaining = n;
    int row = direction > 0 ? frame.start() : frame.end() - 1;
    for (; row >= frame.start() && row < frame.end(); row += direction) {
      boolean skipped = call.ignoreNulls && valueAt(call, partition, row) == null;
      if (frame.includes(row) && !skipped && --remaining == 0) {
        return row;
      }
    }
    return -1;
  }

  private static @Nullable Object valueAt(RexCall call, Partition partition, int row) {
    return row < 0 ? null : partition.value(row, call.getOperands().get(0));
  }

  private static @Nullable Long positive(RexCall call, int operand, Partition partition, int row) {
    Object value = partition.value(row, call.getOperands().get(operand));
    if (value != null && SqlFunctions.toLong(value) <= 0) {
      throw new IllegalArgumentException(
          "The count given to %s must be positive, not %s".formatted(call.getOperator(), value));
    }
    return value == null ? null : SqlFunctions.toLong(value);
  }
}

package dev.aragonite.engine.operator.window;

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
final class Navigation implements FrameFunction {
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

  private final Window.RexWinAggCall call;
  private final Partition partition;

  /** The rows that count as a step. */
  private final PresentRows steps;

  Navigation(Window.RexWinAggCall call, Partition partition) {
    this.call = call;
    this.partition = partition;
    this.steps =
        new PresentRows(partition, call.getOperands().subList(0, call.ignoreNulls ? 1 : 0));
  }

  static boolean handles(RexCall call) {
    return call.isA(FUNCTIONS);
  }

  @Override
  public @Nullable Object of(int row, Frame frame) {
    int size = partition.size();
    return switch (call.getKind()) {
      case ROW_NUMBER -> count(row + 1);
      case RANK -> count(partition.firstPeer(row) + 1);
      case DENSE_RANK -> count(partition.groupOf(row) + 1);
      case PERCENT_RANK -> (double) partition.firstPeer(row) / Math.max(1, size - 1);
      case CUME_DIST -> (double) partition.endOfPeers(row) / size;
      case NTILE -> tile(row);
      case LEAD -> neighbour(row, 1);
      case LAG -> neighbour(row, -1);
      case FIRST_VALUE -> valueAt(steps.find(frame, 1, 1));
      case LAST_VALUE -> valueAt(steps.find(frame, -1, 1));
      default -> nth(row, frame);
    };
  }

  private Object count(long count) {
    return call.getType().getSqlTypeName() == SqlTypeName.INTEGER ? (Object) (int) count : count;
  }

  /** The first tiles have one row more than the others. */
  private @Nullable Object tile(int row) {
    Long tiles = positive(0, row);
    if (tiles == null) {
      return null;
    }
    long small = partition.size() / tiles;
    long large = partition.size() % tiles;
    return count(1 + (row < large * (small + 1) ? row / (small + 1) : (row - large) / small));
  }

  private @Nullable Object nth(int row, Frame frame) {
    Long n = positive(1, row);
    return n == null ? null : valueAt(steps.find(frame, 1, n));
  }

  private @Nullable Object neighbour(int row, int direction) {
    List<RexNode> operands = call.getOperands();
    Object offset = operands.size() > 1 ? partition.value(row, operands.get(1)) : (Object) 1;
    if (offset == null) {
      return null;
    }
    long distance = direction * SqlFunctions.toLong(offset);
    Frame side =
        distance > 0 ? new Frame(row + 1, partition.size(), 0, 0, -1) : new Frame(0, row, 0, 0, -1);
    int found = distance == 0 ? row : steps.find(side, Long.signum(distance), Math.abs(distance));
    return found < 0 && operands.size() > 2
        ? partition.value(row, operands.get(2))
        : valueAt(found);
  }

  private @Nullable Object valueAt(int row) {
    return row < 0 ? null : partition.value(row, call.getOperands().get(0));
  }

  private @Nullable Long positive(int operand, int row) {
    Object value = partition.value(row, call.getOperands().get(operand));
    if (value != null && SqlFunctions.toLong(value) <= 0) {
      throw new IllegalArgumentException(
          "The count given to %s must be positive, not %s".formatted(call.getOperator(), value));
    }
    return value == null ? null : SqlFunctions.toLong(value);
  }
}

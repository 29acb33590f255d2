package dev.aragonite.engine.operator.window;

import dev.aragonite.calcite.runtime.NestedKey;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** COUNT(DISTINCT) over the frames of one partition, each counted from the frame before it. */
final class DistinctCounts {
  private final Partition partition;
  private final RexNode column;
  private final Map<NestedKey, Integer> occurrences = new HashMap<>();
  private int start;
  private int end;

  DistinctCounts(RexCall call, Partition partition) {
    this.partition = partition;
    this.column = call.getOperands().get(0);
  }

  static boolean handles(Window.RexWinAggCall call, Window.Group group) {
    return call.isA(SqlKind.COUNT)
        && call.getOperands().size() == 1
        && SqlTypeUtil.isAtomic(call.getOperands().get(0).getType())
        && group.exclude == RexWindowExclusion.EXCLUDE_NO_OTHER;
  }

  long of(Frame frame) {
    if (frame.start() >= frame.end()) {
      return 0;
    }
    while (end < frame.end()) {
      count(end++, 1);
    }
    while (start > frame.start()) {
      count(--start, 1);
    }
    while (end > frame.end()) {
      count(--end, -1);
    }
    while (start < frame.start()) {
      count(start++, -1);
    }
    return occurrences.size();
  }

  private void count(int row, int change) {
    Object value = partition.value(row, column);
    if (value != null) {
      occurrences.merge(
          NestedKey.of(value), change, (before, more) -> before + more == 0 ? null : before + more);
    }
  }
}

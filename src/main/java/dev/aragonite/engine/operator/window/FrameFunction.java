package dev.aragonite.engine.operator.window;

import java.util.function.Function;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** One window call over the rows of one partition. */
@FunctionalInterface
interface FrameFunction {
  @Nullable Object of(int row, Frame frame);

  /** Makes a call's function for each partition; null if Calcite's aggregate must compute it. */
  static @Nullable Function<Partition, FrameFunction> factory(
      Window.RexWinAggCall call, Window.Group group, RelDataTypeFactory types) {
    if (Navigation.handles(call)) {
      return partition -> new Navigation(call, partition);
    } else if (call.distinct) {
      return !DistinctCounts.handles(call, group)
          ? null
          : partition -> ofFrame(new DistinctCounts(call, partition)::of);
    } else if (call.isA(SqlKind.COUNT)) {
      return partition -> ofFrame(new PresentRows(partition, call.getOperands())::count);
    }
    return Totals.handles(call) ? partition -> ofFrame(Totals.of(call, partition, types)) : null;
  }

  private static FrameFunction ofFrame(Function<Frame, @Nullable Object> function) {
    return (row, frame) -> function.apply(frame);
  }
}

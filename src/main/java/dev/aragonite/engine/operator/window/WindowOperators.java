package dev.aragonite.engine.operator.window;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.operator.nested.Keys;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;

/** Chooses between Calcite's window operator and {@link EnumerableFramedWindow}. */
final class WindowOperators {
  private static final Set<SqlKind> BITWISE =
      EnumSet.of(SqlKind.BIT_AND, SqlKind.BIT_OR, SqlKind.BIT_XOR);

  private WindowOperators() {}

  /**
   * Whether a call is left to Calcite's operator, which adds each row once where ours would start
   * again for each frame. It is right from the start of the partition to the current row or the
   * end.
   */
  static boolean isForCalcite(RexOver over) {
    RexWindow window = over.getWindow();
    RexWindowBound upper = window.getUpperBound();
    return (BITWISE.contains(over.getKind())
            || (over.getAggOperator() instanceof SqlUserDefinedAggFunction
                && SqlTypeUtil.isAtomic(over.getType())))
        && window.partitionKeys.stream().allMatch(key -> !Keys.lacksEquality(key.getType()))
        && !over.isDistinct()
        && !over.ignoreNulls()
        && window.getExclude() == RexWindowExclusion.EXCLUDE_NO_OTHER
        && window.getLowerBound().isUnboundedPreceding()
        && (upper.isCurrentRow() || upper.isUnboundedFollowing());
  }

  /**
   * Our operator, which adds a column for each call of each group.
   *
   * @param lower makes the physical plan of an aggregate over one frame
   */
  static RelNode framed(
      RelNode input, RelDataType rowType, List<Window.Group> groups, UnaryOperator<RelNode> lower) {
    RelDataTypeFactory types = input.getCluster().getTypeFactory();
    Map<Integer, RelNode> aggregates = new HashMap<>();
    int column = Plans.width(input);
    for (Window.Group group : groups) {
      for (Window.RexWinAggCall call : group.aggCalls) {
        if (FrameFunction.factory(call, group, types) == null) {
          aggregates.put(column, lower.apply(FrameRows.aggregate(input, call)));
        }
        column++;
      }
    }
    return new EnumerableFramedWindow(input, rowType, groups, aggregates);
  }
}

package dev.aragonite.engine.operator.window;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.operator.nested.Keys;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalWindow;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;

/** Chooses between Calcite's window operator and {@link EnumerableFramedWindow}. */
final class WindowOperators {
  private static final Set<SqlKind> RANKS =
      EnumSet.of(SqlKind.RANK, SqlKind.DENSE_RANK, SqlKind.ROW_NUMBER);

  private static final Set<SqlKind> RUNNING_TOTALS =
      EnumSet.of(
          SqlKind.COUNT,
          SqlKind.SUM,
          SqlKind.SUM0,
          SqlKind.MIN,
          SqlKind.MAX,
          SqlKind.BIT_AND,
          SqlKind.BIT_OR,
          SqlKind.BIT_XOR);

  private WindowOperators() {}

  /**
   * Whether Calcite's operator is right for a call: ranks and plain totals, over a frame that runs
   * from the start of the partition to the current row or to the end.
   */
  static boolean calciteIsRight(RexOver over) {
    RexWindow window = over.getWindow();
    RexWindowBound upper = window.getUpperBound();
    return (RANKS.contains(over.getKind())
            || RUNNING_TOTALS.contains(over.getKind())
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
   * An operator that adds a column for each call of a group; the example is one of them.
   *
   * @param lower makes the physical plan of an aggregate over one frame
   */
  static RelNode create(
      RelNode input,
      RelDataType rowType,
      Window.Group group,
      RexOver example,
      UnaryOperator<RelNode> lower) {
    // Where a row is a bare Object, Calcite declares the method of its comparator twice.
    List<RelDataTypeField> fields = input.getRowType().getFieldList();
    boolean isBare =
        fields.size() == 1 && fields.get(0).getType().getSqlTypeName() == SqlTypeName.ANY;
    if (calciteIsRight(example) && !isBare) {
      return LogicalWindow.create(Plans.logical(input), input, List.of(), rowType, List.of(group));
    }
    RoundingMode rounding = input.getCluster().getTypeFactory().getTypeSystem().roundingMode();
    Map<Integer, RelNode> aggregates = new HashMap<>();
    for (Window.RexWinAggCall call : group.aggCalls) {
      if (FrameFunction.factory(call, group, rounding) == null) {
        aggregates.put(call.ordinal, lower.apply(FrameRows.aggregate(input, call)));
      }
    }
    return new EnumerableFramedWindow(input, rowType, group, aggregates);
  }
}

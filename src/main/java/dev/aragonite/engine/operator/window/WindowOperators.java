package dev.aragonite.engine.operator.window;

import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalWindow;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;

/** Chooses between Calcite's window operator and {@link EnumerableFramedWindow}. */
public final class WindowOperators {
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
        && window.partitionKeys.stream().allMatch(key -> SqlTypeUtil.isAtomic(key.getType()))
        && !over.isDistinct()
        && !over.ignoreNulls()
        && window.getExclude() == RexWindowExclusion.EXCLUDE_NO_OTHER
        && window.getLowerBound().isUnboundedPreceding()
        && (upper.isCurrentRow() || upper.isUnboundedFollowing());
  }

  /** An operator that adds a column for each call of a group; the example is one of them. */
  static RelNode create(RelNode input, RelDataType rowType, Window.Group group, RexOver example) {
    RelTraitSet traits = input.getCluster().traitSetOf(Convention.NONE);
    return calciteIsRight(example)
        ? LogicalWindow.create(traits, input, List.of(), rowType, List.of(group))
        : new FramedWindow(traits, input, rowType, group);
  }

  /** Whether the node is a logical window that needs our operator. */
  public static boolean isFramed(RelNode node) {
    return node instanceof FramedWindow;
  }

  /** Our operator, for a window whose input is physical; it lowers plans for its aggregates. */
  public static RelNode convert(Window window, UnaryOperator<RelNode> lower) {
    Window.Group group = window.groups.get(0);
    RoundingMode rounding = window.getCluster().getTypeFactory().getTypeSystem().roundingMode();
    Map<Integer, RelNode> aggregates = new HashMap<>();
    for (Window.RexWinAggCall call : group.aggCalls) {
      if (FrameFunction.factory(call, group, rounding) == null) {
        aggregates.put(call.ordinal, lower.apply(FrameRows.aggregate(window.getInput(), call)));
      }
    }
    return new EnumerableFramedWindow(window.getInput(), window.getRowType(), group, aggregates);
  }

  private static final class FramedWindow extends Window {
    FramedWindow(RelTraitSet traits, RelNode input, RelDataType rowType, Group group) {
      super(input.getCluster(), traits, input, List.of(), rowType, List.of(group));
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
      return new FramedWindow(traits, sole(inputs), getRowType(), groups.get(0));
    }

    @Override
    public Window copy(List<RexLiteral> constants) {
      return this;
    }
  }
}

package dev.aragonite.engine.operator;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.rewrite.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.logical.LogicalAsofJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's ASOF join compares columns of one type alone, and finds the farthest row, not the
 * nearest, unless the right side's column comes first in MATCH_CONDITION.
 */
final class AsofJoins {
  private final AsofJoin join;
  private final List<RexNode> left;
  private final List<RexNode> right;
  private final int leftWidth;

  private AsofJoins(AsofJoin join) {
    this.join = join;
    this.left = Plans.columns(join.getLeft());
    this.right = Plans.columns(join.getRight());
    this.leftWidth = left.size();
  }

  /** Null if the join is in that form already. */
  static @Nullable RelNode normalized(AsofJoin join) {
    List<RexNode> comparisons = new ArrayList<>(RelOptUtil.conjunctions(join.getCondition()));
    comparisons.add(join.getMatchCondition());
    AsofJoins sides = new AsofJoins(join);
    // This pass also settles how wide the left side is, on which the positions of the next depend.
    boolean changed = false;
    for (RexNode comparison : comparisons) {
      // The calls themselves are equal whichever way round they are written.
      changed |=
          !((RexCall) sides.overColumns(comparison))
              .getOperands()
              .equals(((RexCall) comparison).getOperands());
    }
    return changed ? sides.rewrite(comparisons) : null;
  }

  private RelNode rewrite(List<RexNode> comparisons) {
    int rightWidth = join.getRight().getRowType().getFieldCount();
    List<RexNode> conditions = comparisons.stream().map(this::overColumns).toList();
    RelNode wide =
        LogicalAsofJoin.create(
            Plans.project(join.getLeft(), left),
            Plans.project(join.getRight(), right),
            join.getHints(),
            RexUtil.composeConjunction(
                join.getCluster().getRexBuilder(), Util.skipLast(conditions)),
            Util.last(conditions),
            join.getJoinType(),
            ImmutableList.of());
    List<RexNode> all = Plans.columns(wide);
    List<RexNode> columns = new ArrayList<>(all.subList(0, leftWidth));
    columns.addAll(all.subList(left.size(), left.size() + rightWidth));
    return Plans.project(wide, columns, join.getRowType());
  }

  private RexNode overColumns(RexNode comparison) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    RexCall call = (RexCall) comparison;
    if (RelOptUtil.InputFinder.bits(call.getOperands().get(0)).nextSetBit(leftWidth) < 0) {
      call = (RexCall) requireNonNull(RexUtil.invert(rex, call));
    }
    RelDataType common = rex.getTypeFactory().leastRestrictive(RexUtil.types(call.getOperands()));
    RexNode ofRight = RexUtil.shift(as(common, call.getOperands().get(0)), -leftWidth);
    RexNode ofLeft = as(common, call.getOperands().get(1));
    int leftPosition = Plans.positionOf(ofLeft, left);
    return call.clone(
        call.getType(),
        List.of(
            new RexInputRef(left.size() + Plans.positionOf(ofRight, right), ofRight.getType()),
            new RexInputRef(leftPosition, ofLeft.getType())));
  }

  private RexNode as(@Nullable RelDataType type, RexNode value) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    return type == null
            || SqlTypeUtil.isCharacter(type)
            || SqlTypeUtil.equalSansNullability(type, value.getType())
        ? value
        : rex.makeAbstractCast(
            rex.getTypeFactory().createTypeWithNullability(type, value.getType().isNullable()),
            value,
            false);
  }
}

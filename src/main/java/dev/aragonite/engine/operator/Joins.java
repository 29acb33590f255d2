package dev.aragonite.engine.operator;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Equation;
import dev.aragonite.engine.operator.nested.Keys;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableHashJoin;
import org.apache.calcite.adapter.enumerable.EnumerableNestedLoopJoin;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Every join is a hash join, even with no key: Calcite's nested loops compute the right input again
 * for each row of the left.
 */
public final class Joins {
  private Joins() {}

  static boolean isOrdinary(RelNode node) {
    return node instanceof LogicalJoin
        || node instanceof EnumerableHashJoin
        || node instanceof EnumerableNestedLoopJoin;
  }

  static RelNode convert(Join join) {
    return EnumerableHashJoin.create(
        join.getLeft(),
        join.getRight(),
        join.getCondition(),
        join.getVariablesSet(),
        join.getJoinType());
  }

  /**
   * The join with each key computed below it, in a form whose Java equality is SQL's; null if its
   * keys are columns of that form already.
   */
  static @Nullable RelNode withComputedKeys(Join join) {
    RexBuilder rexBuilder = join.getCluster().getRexBuilder();
    List<RexNode> left = Plans.columns(join.getLeft());
    List<RexNode> right = Plans.columns(join.getRight());
    int leftWidth = left.size();
    int rightWidth = right.size();
    List<Key> keys = new ArrayList<>();
    List<RexNode> others = new ArrayList<>();
    boolean spelledOut = false;
    for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
      Equation equation = Equation.of(condition);
      List<RexNode> sides = equation == null ? null : sides(equation, join);
      if (equation == null || sides == null) {
        others.add(condition);
      } else {
        spelledOut |= condition.isA(SqlKind.OR);
        List<RexNode> hashable = new Keys(join.getCluster()).forEquality(sides);
        keys.add(
            new Key(
                equation.operator(),
                Plans.positionOf(hashable.get(0), left),
                Plans.positionOf(RexUtil.shift(hashable.get(1), -leftWidth), right)));
      }
    }
    if (left.size() == leftWidth && right.size() == rightWidth && !spelledOut) {
      return null;
    }
    List<RexNode> conditions = new ArrayList<>();
    for (Key key : keys) {
      conditions.add(
          rexBuilder.makeCall(
              key.operator,
              new RexInputRef(key.left, left.get(key.left).getType()),
              new RexInputRef(left.size() + key.right, right.get(key.right).getType())));
    }
    others.forEach(c -> conditions.add(RexUtil.shift(c, leftWidth, left.size() - leftWidth)));
    RelNode keyed =
        LogicalJoin.create(
            Plans.project(join.getLeft(), left),
            Plans.project(join.getRight(), right),
            List.of(),
            RexUtil.composeConjunction(rexBuilder, conditions),
            join.getVariablesSet(),
            join.getJoinType());
    List<RexNode> columns = Plans.columns(keyed);
    columns.subList(leftWidth, Math.min(left.size(), columns.size())).clear();
    return Plans.project(keyed, columns, join.getRowType());
  }

  private record Key(SqlOperator operator, int left, int right) {}

  /** The left and the right input's side of an equality between them, or null. */
  private static @Nullable List<RexNode> sides(Equation equation, Join join) {
    List<RexNode> operands = equation.sides();
    if (!operands.stream().allMatch(RexUtil::isDeterministic)) {
      return null;
    }
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    for (List<RexNode> sides : List.of(operands, Lists.reverse(operands))) {
      ImmutableBitSet left = RelOptUtil.InputFinder.bits(sides.get(0));
      ImmutableBitSet right = RelOptUtil.InputFinder.bits(sides.get(1));
      if (!left.isEmpty() && left.length() <= leftWidth && right.nextSetBit(0) >= leftWidth) {
        return sides;
      }
    }
    return null;
  }
}

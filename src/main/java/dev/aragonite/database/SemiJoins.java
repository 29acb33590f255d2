package dev.aragonite.database;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.plan.Sharing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a semi-join or an anti-join as a join with a list of distinct keys. Calcite can write
 * either as EXISTS, but puts that in the WHERE of whatever the left input is, a GROUP BY or a LIMIT
 * included, and lets the next filter overwrite it.
 */
final class SemiJoins {
  /** Reading the left input twice doubles the statement for each such join in a chain. */
  private static final int MAX_REPEATED_NODES = 300;

  private final Join join;
  private final RelNode left;
  private final int leftWidth;
  private final RexBuilder rex;

  private SemiJoins(Join join) {
    this.join = join;
    this.left = join.getLeft();
    this.leftWidth = left.getRowType().getFieldCount();
    this.rex = join.getCluster().getRexBuilder();
  }

  /** An equivalent plan of plain joins, or null if there is none that is safe to send. */
  static @Nullable RelNode asPlainJoins(Join join) {
    if (join.getJoinType() != JoinRelType.SEMI && join.getJoinType() != JoinRelType.ANTI) {
      return null;
    }
    SemiJoins rewrite = new SemiJoins(join);
    RelNode byRightKeys = rewrite.byRightKeys();
    return byRightKeys != null ? byRightKeys : rewrite.byMatchedLeftKeys();
  }

  /**
   * If the condition only equates keys, a left row meets at most one of the right's distinct ones.
   */
  private @Nullable RelNode byRightKeys() {
    List<RexNode> rightKeys = new ArrayList<>();
    List<RexNode> conditions = new ArrayList<>();
    for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
      if (readsOnlyLeft(condition) && RexUtil.isDeterministic(condition)) {
        conditions.add(condition);
        continue;
      }
      if (!condition.isA(SqlKind.EQUALS) && !condition.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
        return null;
      }
      List<RexNode> sides = ((RexCall) condition).getOperands();
      int leftSide = readsOnlyLeft(sides.get(0)) ? 0 : 1;
      RexNode leftKey = sides.get(leftSide);
      RexNode rightKey = sides.get(1 - leftSide);
      if (!readsOnlyLeft(leftKey)
          || !readsOnlyRight(rightKey)
          || !comparesAsItGroups(leftKey, rightKey)) {
        return null;
      }
      RexNode key = rex.makeInputRef(rightKey.getType(), leftWidth + rightKeys.size());
      conditions.add(rex.makeCall(((RexCall) condition).getOperator(), leftKey, key));
      rightKeys.add(RexUtil.shift(rightKey, -leftWidth));
    }
    return joinWithDistinct(join.getRight(), rightKeys, conditions);
  }

  /**
   * For any condition: finds the values of the left's columns that have a match, and joins back.
   */
  private @Nullable RelNode byMatchedLeftKeys() {
    if (Sharing.treeSize(left) > MAX_REPEATED_NODES || !isRepeatable(left)) {
      return null;
    }
    List<RexNode> keys = new ArrayList<>();
    List<RexNode> conditions = new ArrayList<>();
    for (int column :
        RelOptUtil.InputFinder.bits(join.getCondition())
            .intersect(ImmutableBitSet.range(leftWidth))) {
      RexNode key = rex.makeInputRef(left, column);
      SqlOperator same =
          mayMatchWhenNull(key)
              ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM
              : SqlStdOperatorTable.EQUALS;
      conditions.add(
          rex.makeCall(same, key, rex.makeInputRef(key.getType(), leftWidth + keys.size())));
      keys.add(key);
    }
    return joinWithDistinct(
        plainJoin(join.getRight(), List.of(join.getCondition()), JoinRelType.INNER),
        keys,
        conditions);
  }

  private RelNode joinWithDistinct(RelNode source, List<RexNode> keys, List<RexNode> conditions) {
    RelNode input = keys.isEmpty() ? source : Plans.project(source, keys);
    AggregateCall count = Plans.call(SqlStdOperatorTable.COUNT, input);
    RelNode distinct =
        LogicalAggregate.create(
            input, List.of(), ImmutableBitSet.range(keys.size()), null, List.of(count));
    int countColumn = leftWidth + keys.size();
    if (keys.isEmpty()) {
      conditions.add(
          rex.makeCall(
              SqlStdOperatorTable.GREATER_THAN,
              rex.makeInputRef(count.getType(), countColumn),
              rex.makeZeroLiteral(count.getType())));
    }
    boolean semi = join.getJoinType() == JoinRelType.SEMI;
    RelNode joined = plainJoin(distinct, conditions, semi ? JoinRelType.INNER : JoinRelType.LEFT);
    if (!semi) {
      joined =
          Plans.filter(
              joined,
              List.of(
                  rex.makeCall(
                      SqlStdOperatorTable.IS_NULL, rex.makeInputRef(joined, countColumn))));
    }
    return LogicalProject.create(
        joined, List.of(), Plans.columns(left), join.getRowType(), Set.of());
  }

  private RelNode plainJoin(RelNode right, List<RexNode> conditions, JoinRelType type) {
    return LogicalJoin.create(
        left, right, List.of(), RexUtil.composeConjunction(rex, conditions), Set.of(), type);
  }

  private boolean mayMatchWhenNull(RexNode key) {
    return key.getType().isNullable()
        && !Strong.isNotTrue(join.getCondition(), RelOptUtil.InputFinder.bits(key));
  }

  private boolean readsOnlyLeft(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression).length() <= leftWidth;
  }

  private boolean readsOnlyRight(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression).nextSetBit(0) >= leftWidth;
  }

  /**
   * Across types, two distinct values can equal the same one: 'a' and 'a ' both equal a CHAR 'a'.
   */
  private static boolean comparesAsItGroups(RexNode first, RexNode second) {
    return first.getType().getSqlTypeName() == second.getType().getSqlTypeName()
        || (SqlTypeUtil.isExactNumeric(first.getType())
            && SqlTypeUtil.isExactNumeric(second.getType()));
  }

  /** Whether two runs give the same rows, which a limit or a window need not where rows tie. */
  private static boolean isRepeatable(RelNode plan) {
    return !Sharing.isRandom(plan)
        && Plans.nodes(plan).stream()
            .noneMatch(
                node ->
                    node instanceof Sort
                        || Plans.expressions(node).stream().anyMatch(RexOver::containsOver));
  }
}

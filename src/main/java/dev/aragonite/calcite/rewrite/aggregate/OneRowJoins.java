package dev.aragonite.calcite.rewrite.aggregate;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.rewrite.Plans;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;

/**
 * Writes a cross join with an aggregate that has no keys as a left join. Where no column of the
 * aggregate is read, Calcite's semi-join rules join with its input instead, which may be empty.
 */
public final class OneRowJoins {
  private OneRowJoins() {}

  public static RelNode apply(Join join) {
    RelNode right = join.getRight();
    while (right instanceof Project project) {
      right = project.getInput();
    }
    if (join.getJoinType() == JoinRelType.INNER
        && join.getCondition().isAlwaysTrue()
        && hasOneRow(right)) {
      RelNode padded = Plans.join(join.getLeft(), join.getRight(), JoinRelType.LEFT, List.of());
      return Plans.project(padded, Plans.columns(padded), join.getRowType());
    }
    return join;
  }

  /**
   * Keeps a decorrelator that would lose the one row away from it, with a limit that changes
   * nothing. Calcite's gives up at any limit but 1.
   */
  public static RelNode apply(Correlate correlate) {
    if (LaterFeatures.DECORRELATES_EMPTY_GROUPS) {
      return correlate;
    }
    RexNode two = correlate.getCluster().getRexBuilder().makeExactLiteral(BigDecimal.valueOf(2));
    RelNode right =
        Plans.transformUp(
            correlate.getRight(),
            node ->
                hasOneRow(node) ? LogicalSort.create(node, RelCollations.EMPTY, null, two) : node);
    return right == correlate.getRight()
        ? correlate
        : correlate.copy(correlate.getTraitSet(), List.of(correlate.getLeft(), right));
  }

  private static boolean hasOneRow(RelNode node) {
    return node instanceof Aggregate aggregate
        && aggregate.getGroupCount() == 0
        && aggregate.getGroupSets().size() == 1;
  }
}

package dev.aragonite.calcite.rewrite.aggregate;

import dev.aragonite.calcite.rewrite.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;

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
        && right instanceof Aggregate aggregate
        && aggregate.getGroupCount() == 0
        && aggregate.getGroupSets().size() == 1) {
      RelNode padded = Plans.join(join.getLeft(), join.getRight(), JoinRelType.LEFT, List.of());
      return Plans.project(padded, Plans.columns(padded), join.getRowType());
    }
    return join;
  }
}

package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** The distinct values that outer expressions take: what a subquery is evaluated for. */
final class Domain {
  private Domain() {}

  /**
   * Returns those values, and perhaps more. A domain reads the outer rows a second time, so it is
   * taken from below whatever might then choose other rows; it is absent if that is impossible.
   */
  static Optional<RelNode> of(PlanFacts facts, RelNode rows, List<RexNode> expressions) {
    if (facts.isRepeatable(rows)) {
      ImmutableBitSet all = ImmutableBitSet.range(expressions.size());
      return Optional.of(Plans.aggregate(Plans.project(rows, expressions), all, List.of()));
    }
    if (rows instanceof Sort || rows instanceof Sample || rows instanceof Filter) {
      return of(facts, rows.getInput(0), expressions);
    }
    if (rows instanceof Project project) {
      RexBuilder builder = rows.getCluster().getRexBuilder();
      List<RexNode> below = new ArrayList<>(expressions);
      below.replaceAll(each -> Expressions.inline(builder, each, project.getProjects()));
      boolean stable = below.stream().allMatch(Expressions::isStable);
      return stable ? of(facts, project.getInput(), below) : Optional.empty();
    }
    if (rows instanceof Join join) {
      ImmutableBitSet used = RelOptUtil.InputFinder.bits(expressions, null);
      int leftWidth = Plans.width(join.getLeft());
      if (used.length() <= leftWidth && !join.getJoinType().generatesNullsOnLeft()) {
        return of(facts, join.getLeft(), expressions);
      }
      if (used.nextSetBit(0) >= leftWidth && !join.getJoinType().generatesNullsOnRight()) {
        return of(facts, join.getRight(), RexUtil.shift(expressions, -leftWidth));
      }
    }
    return Optional.empty();
  }
}

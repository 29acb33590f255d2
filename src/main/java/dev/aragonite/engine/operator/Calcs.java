package dev.aragonite.engine.operator;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Refusals;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableFilter;
import org.apache.calcite.adapter.enumerable.EnumerableProject;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** The physical projection and filter. */
public final class Calcs {
  private Calcs() {}

  /** Some columns of a physical node. */
  public static RelNode select(RelNode input, List<Integer> columns) {
    return project(input, Lists.transform(columns, i -> Plans.column(input, i)));
  }

  static RelNode project(RelNode input, List<RexNode> columns) {
    RelNode projection = Plans.project(input, columns);
    return projection == input ? input : project((Project) projection);
  }

  static RelNode project(Project project) {
    for (RexNode column : project.getProjects()) {
      if (column instanceof RexCall call && call.op.isGroup()) {
        throw Refusals.unsupported(
            "Running GROUP BY %s(...), rather than FROM TABLE(%1$s(...)),"
                .formatted(call.getKind()));
      }
    }
    RelNode input = project.getInput();
    List<RexNode> columns = project.getProjects();
    if (RexUtil.isIdentity(columns, input.getRowType())) {
      return input;
    } else if (input instanceof EnumerableProject below && onlyPicksColumns(below)) {
      columns = RelOptUtil.pushPastProject(columns, below);
      input = below.getInput();
    }
    return new EnumerableProject(
        input.getCluster(), traits(input), input, columns, project.getRowType());
  }

  static boolean onlyPicksColumns(Project project) {
    return project.getProjects().stream().allMatch(RexInputRef.class::isInstance);
  }

  static RelNode filter(Filter filter) {
    if (filter.getInput() instanceof EnumerableProject below && onlyPicksColumns(below)) {
      // So that no row is copied before it has passed.
      RexNode condition = RelOptUtil.pushPastProject(filter.getCondition(), below);
      RelNode passed =
          new EnumerableFilter(filter.getCluster(), traits(filter), below.getInput(), condition);
      return below.copy(below.getTraitSet(), List.of(passed));
    }
    return new EnumerableFilter(
        filter.getCluster(), traits(filter), filter.getInput(), filter.getCondition());
  }

  private static RelTraitSet traits(RelNode node) {
    return node.getCluster().traitSetOf(EnumerableConvention.INSTANCE);
  }
}

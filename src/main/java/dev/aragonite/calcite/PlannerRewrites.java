package dev.aragonite.calcite;

import dev.aragonite.calcite.rewrite.Plans;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.ViewExpanders;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql2rel.RelStructuredTypeFlattener;
import org.apache.calcite.sql2rel.SqlToRelConverter;

/**
 * What {@code Planner.rel} does after conversion: applies the {@link Rewrites}, and flattens
 * structured types if the plan has any.
 */
final class PlannerRewrites {
  private PlannerRewrites() {}

  static RelNode apply(
      RelNode converted,
      Rewrites rewrites,
      SqlToRelConverter.Config config,
      RelOptTable.ViewExpander views) {
    RelNode plan = rewrites.apply(converted);
    if (Plans.nodes(plan).stream().anyMatch(PlannerRewrites::hasStructColumn)) {
      RelOptCluster cluster = plan.getCluster();
      plan =
          new RelStructuredTypeFlattener(
                  config.getRelBuilderFactory().create(cluster, null),
                  cluster.getRexBuilder(),
                  ViewExpanders.toRelContext(views, cluster),
                  true)
              .rewrite(plan);
    }
    return plan;
  }

  private static boolean hasStructColumn(RelNode node) {
    return node.getRowType().getFieldList().stream().anyMatch(field -> field.getType().isStruct());
  }
}

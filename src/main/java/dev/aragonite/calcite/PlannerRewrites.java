package dev.aragonite.calcite;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.rewrite.subquery.Subqueries;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.ViewExpanders;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.sql2rel.RelStructuredTypeFlattener;
import org.apache.calcite.sql2rel.SqlToRelConverter;

/**
 * What {@code Planner.rel} does after conversion: flattens structured types and removes
 * correlation. Each step runs only on a plan that needs it.
 */
final class PlannerRewrites {
  private PlannerRewrites() {}

  static RelNode apply(
      RelNode converted, SqlToRelConverter.Config config, RelOptTable.ViewExpander views) {
    RelNode plan = converted;
    if (config.isExpand() || anyNode(plan, Correlate.class::isInstance)) {
      plan = RelOptUtil.createCastRel(Subqueries.unnest(plan), converted.getRowType(), true);
    }
    if (anyNode(plan, PlannerRewrites::hasStructColumn)) {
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

  /** Visits a shared input once. */
  private static boolean anyNode(RelNode root, Predicate<RelNode> test) {
    Set<RelNode> seen = Sets.newIdentityHashSet();
    Deque<RelNode> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      RelNode node = pending.pop();
      if (test.test(node)) {
        return true;
      }
      node.getInputs().stream().filter(seen::add).forEach(pending::push);
    }
    return false;
  }
}

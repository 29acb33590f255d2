package dev.aragonite.calcite.rewrite;

import java.util.Map;
import org.apache.calcite.plan.RelHintsPropagator;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Fires one of Calcite's rules on one node. A pass that knows where a rule belongs has no use for a
 * planner's graph, digests and repeated matching.
 */
public final class Rules {
  private Rules() {}

  /** The rule's result, or null if it does not match or declines; the nodes are its operands. */
  public static @Nullable RelNode fire(RelOptRule rule, RelNode... nodes) {
    for (int i = 0; i < nodes.length; i++) {
      if (!rule.getOperands().get(i).matches(nodes[i])) {
        return null;
      }
    }
    Firing firing = new Firing(rule, nodes);
    if (rule.matches(firing)) {
      rule.onMatch(firing);
    }
    return firing.result;
  }

  private static final class Firing extends RelOptRuleCall {
    private @Nullable RelNode result;

    Firing(RelOptRule rule, RelNode[] nodes) {
      super(nodes[0].getCluster().getPlanner(), rule.getOperand(), nodes, Map.of());
    }

    @Override
    public RelBuilder builder() {
      return Plans.builder(rels[0].getCluster());
    }

    @Override
    public void transformTo(
        RelNode node, Map<RelNode, RelNode> equivalences, RelHintsPropagator hints) {
      result = node;
    }
  }
}

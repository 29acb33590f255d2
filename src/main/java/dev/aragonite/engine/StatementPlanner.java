package dev.aragonite.engine;

import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.DataContexts;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.runtime.Hook;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's planner, with no rules until a statement turns out to need a search. It remembers what
 * {@link Hook#PLANNER} did to it, and it prefers work done by an adapter to work done here.
 */
final class StatementPlanner extends VolcanoPlanner {
  private static final double LOCAL_WORK_PENALTY = 10;

  private final Set<RelOptRule> removedRules = new HashSet<>();
  private final boolean customized;

  StatementPlanner(Context context) {
    super(context);
    setExecutor(new RexExecutorImpl(DataContexts.EMPTY));
    addRelTraitDef(ConventionTraitDef.INSTANCE);
    addRelTraitDef(RelCollationTraitDef.INSTANCE);
    Hook.PLANNER.run(this);
    customized = !removedRules.isEmpty() || !getRules().isEmpty();
  }

  /** Whether a hook added or removed rules, which only a search can honour. */
  static boolean isCustomized(RelOptPlanner planner) {
    return !(planner instanceof StatementPlanner ours) || ours.customized;
  }

  @Override
  public boolean addRule(RelOptRule rule) {
    return !removedRules.contains(rule) && super.addRule(rule);
  }

  @Override
  public boolean removeRule(RelOptRule rule) {
    super.removeRule(rule);
    return removedRules.add(rule);
  }

  @Override
  public @Nullable RelOptCost getCost(RelNode node, RelMetadataQuery metadata) {
    RelOptCost cost = super.getCost(node, metadata);
    boolean local =
        node instanceof EnumerableRel
            && !node.getInputs().isEmpty()
            && node.getInput(0).getConvention() == EnumerableConvention.INSTANCE;
    RelOptCost own = local ? metadata.getNonCumulativeCost(node) : null;
    return cost == null || own == null ? cost : cost.plus(own.multiplyBy(LOCAL_WORK_PENALTY));
  }
}

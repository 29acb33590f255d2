package dev.aragonite.engine;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.operator.Deferred;
import dev.aragonite.engine.operator.Lowering;
import dev.aragonite.engine.plan.Sharing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.interpreter.Bindables;
import org.apache.calcite.plan.RelOptLattice;
import org.apache.calcite.plan.RelOptMaterialization;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRules;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.volcano.AbstractConverter;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.AggregateReduceFunctionsRule;
import org.apache.calcite.rel.rules.CoreRules;

/**
 * Lets adapters, materializations and a host's rules take what they can of a plan, in Calcite's
 * cost-based planner. The rules that explore join orders are left out: the order is settled.
 */
final class AdapterSearch {
  /** Calcite's rule that makes sums and counts of a mean, kept from the calls that we compute. */
  private static final RelOptRule REDUCE_OTHERS =
      AggregateReduceFunctionsRule.Config.DEFAULT
          .withExtraCondition(call -> !Dispersion.computes(call.getAggregation(), call.getType()))
          .toRule();

  private final RelOptPlanner planner;
  private final Remote remote;
  private boolean rulesAdded;

  AdapterSearch(RelOptPlanner planner, Remote remote) {
    this.remote = remote;
    this.planner = planner;
  }

  /** Whether any node of a plan is the business of someone else's rules. */
  static boolean isNeeded(RelNode plan) {
    return !Plans.nodes(plan).stream().allMatch(Lowering::handles);
  }

  void use(List<RelOptMaterialization> materializations, List<RelOptLattice> lattices) {
    materializations.forEach(planner::addMaterialization);
    lattices.forEach(planner::addLattice);
    RelOptRules.MATERIALIZATION_RULES.forEach(planner::addRule);
    planner.addRule(CoreRules.AGGREGATE_STAR_TABLE);
    planner.addRule(CoreRules.AGGREGATE_PROJECT_STAR_TABLE);
  }

  /** Gives databases their parts of a plan, and searches only if another adapter has a part. */
  RelNode runIfNeeded(RelNode plan, boolean isResult, boolean always) {
    if (!always && !isNeeded(plan)) {
      return plan;
    }
    RelNode delegated =
        NoMetadata.during(plan.getCluster(), () -> remote.takeParts(plan, isResult));
    boolean settled =
        !always
            && Plans.nodes(delegated).stream()
                .allMatch(node -> Lowering.handles(node) || remote.isTaken(node));
    return settled ? delegated : run(delegated);
  }

  private RelNode run(RelNode plan) {
    if (!rulesAdded) {
      rulesAdded = true;
      rules().forEach(planner::addRule);
    }
    if (Sharing.isRandom(plan)) {
      // These would draw a random column again for each use of it.
      planner.removeRule(CoreRules.FILTER_PROJECT_TRANSPOSE);
      planner.removeRule(CoreRules.PROJECT_MERGE);
    }
    planner.setRoot(plan);
    RelTraitSet enumerable = plan.getCluster().traitSetOf(EnumerableConvention.INSTANCE);
    planner.setRoot(planner.changeTraits(plan, enumerable));
    return planner.findBestExp();
  }

  private static List<RelOptRule> rules() {
    List<RelOptRule> rules = new ArrayList<>(EnumerableRules.rules());
    // The merge operators want sorted inputs, and lose NULL keys.
    rules.remove(EnumerableRules.ENUMERABLE_MERGE_JOIN_RULE);
    rules.remove(EnumerableRules.ENUMERABLE_MERGE_UNION_RULE);
    Collections.addAll(
        rules,
        Deferred.RULE,
        AbstractConverter.ExpandConversionRule.INSTANCE,
        EnumerableRules.TO_INTERPRETER,
        Bindables.BINDABLE_TABLE_SCAN_RULE,
        CoreRules.FILTER_SCAN,
        CoreRules.PROJECT_TABLE_SCAN,
        CoreRules.PROJECT_INTERPRETER_TABLE_SCAN,
        CoreRules.FILTER_PROJECT_TRANSPOSE,
        CoreRules.PROJECT_FILTER_TRANSPOSE,
        CoreRules.FILTER_MERGE,
        CoreRules.PROJECT_MERGE,
        CoreRules.PROJECT_REMOVE,
        CoreRules.AGGREGATE_PROJECT_MERGE,
        REDUCE_OTHERS,
        CoreRules.FILTER_REDUCE_EXPRESSIONS,
        CoreRules.SAMPLE_TO_FILTER);
    return rules;
  }
}

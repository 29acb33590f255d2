package dev.aragonite.engine.operator;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.Rules;
import dev.aragonite.calcite.rewrite.aggregate.GroupingSets;
import dev.aragonite.calcite.rewrite.aggregate.Means;
import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.codegen.EnumerableStage;
import dev.aragonite.engine.codegen.ExactSum;
import dev.aragonite.engine.codegen.Extremes;
import dev.aragonite.engine.codegen.GeneratedCalls;
import dev.aragonite.engine.operator.nested.NestedValues;
import dev.aragonite.tree.Nodes;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableAggregate;
import org.apache.calcite.adapter.enumerable.EnumerableProject;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Brings an aggregate, step by step, to the form that {@link EnumerableAggregate} runs rightly. */
final class Aggregates {
  private Aggregates() {}

  /** A plan that is one step nearer to that form, or null if the aggregate has it. */
  static @Nullable RelNode rewrite(Aggregate original) {
    List<AggregateCall> calls = original.getAggCallList();
    Aggregate aggregate =
        original instanceof LogicalAggregate
            ? original
            : LogicalAggregate.create(
                original.getInput(),
                List.of(),
                original.getGroupSet(),
                original.getGroupSets(),
                calls);
    RelNode means = Means.expand(aggregate, Aggregates::isComposite);
    if (means != null) {
      return means;
    }
    // DISTINCT compares the elements of multisets in order.
    RexBuilder builder = aggregate.getCluster().getRexBuilder();
    Aggregate sorted =
        Plans.mapOperands(
            aggregate, AggregateCall::isDistinct, value -> NestedValues.inOrder(value, builder));
    if (sorted != aggregate) {
      return Plans.project(sorted, Plans.columns(sorted), aggregate.getRowType());
    }
    RelNode boxed = GroupingKeys.boxed(aggregate);
    if (boxed != null) {
      return boxed;
    }
    RelNode split = GroupingSets.split(aggregate, EnumerableStage::reusable);
    if (split != null) {
      return split;
    }
    List<AggregateCall> runnable = Nodes.map(calls, call -> runnable(call, aggregate.getCluster()));
    return runnable == calls ? null : Plans.regroup(aggregate, aggregate.getInput(), runnable);
  }

  private static AggregateCall runnable(AggregateCall call, RelOptCluster cluster) {
    if (Percentile.isCall(call)) {
      return Percentile.replace(call);
    } else if (Concatenation.isCall(call)) {
      return Concatenation.replace(call);
    }
    RelDataType type = call.getType();
    SqlAggFunction function =
        Dispersion.inPlaceOf(
            Extremes.inPlaceOf(ExactSum.inPlaceOf(call.getAggregation(), type), type),
            type,
            cluster);
    if (function != call.getAggregation()) {
      return GeneratedCalls.calling(function, call);
    }
    return GuardedAggregate.isNeeded(call) ? GuardedAggregate.replace(call) : call;
  }

  /**
   * The aggregate over its input's input, if its input only picks columns and keeps the keys'
   * order.
   */
  static Aggregate readingThroughSelection(Aggregate aggregate) {
    if (!(aggregate.getInput() instanceof EnumerableProject selection)
        || !Calcs.onlyPicksColumns(selection)) {
      return aggregate;
    }
    RelNode merged = Rules.fire(CoreRules.AGGREGATE_PROJECT_MERGE, aggregate, selection);
    return merged instanceof Aggregate direct && direct.getInput() == selection.getInput()
        ? direct
        : aggregate;
  }

  /** AVG, and the variances that are no {@link Dispersion}, which are made of sums and counts. */
  private static boolean isComposite(AggregateCall call) {
    SqlAggFunction function = call.getAggregation();
    return function.getKind() == SqlKind.AVG
        || (Dispersion.isFunction(function) && !Dispersion.computes(function, call.getType()));
  }
}

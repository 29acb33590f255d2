package dev.aragonite.calcite.optimize.enumerable;

import dev.aragonite.calcite.optimize.rewrite.Rules;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.rules.CoreRules;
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
    if (calls.stream().anyMatch(Percentile::isCall)) {
      return Percentile.rewrite(aggregate);
    }
    boolean withinDistinct = calls.stream().anyMatch(call -> call.distinctKeys != null);
    if (withinDistinct || calls.stream().anyMatch(Aggregates::isComposite)) {
      RelNode reduced = Rules.fire(CoreRules.AGGREGATE_REDUCE_FUNCTIONS, aggregate);
      if (reduced != null) {
        return reduced;
      }
    }
    boolean distinct = calls.stream().anyMatch(AggregateCall::isDistinct);
    RelNode split = GroupingSets.split(aggregate, distinct || withinDistinct);
    if (split != null) {
      return split;
    } else if (withinDistinct) {
      return Rules.fire(CoreRules.AGGREGATE_EXPAND_WITHIN_DISTINCT, aggregate);
    }
    return distinct ? Rules.fire(CoreRules.AGGREGATE_EXPAND_DISTINCT_AGGREGATES, aggregate) : null;
  }

  /** AVG, the variances and the regressions, which are made of sums and counts. */
  private static boolean isComposite(AggregateCall call) {
    SqlKind kind = call.getAggregation().getKind();
    return SqlKind.AVG_AGG_FUNCTIONS.contains(kind)
        || (SqlKind.COVAR_AVG_AGG_FUNCTIONS.contains(kind) && kind != SqlKind.REGR_COUNT);
  }
}

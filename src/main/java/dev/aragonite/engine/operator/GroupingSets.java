package dev.aragonite.engine.operator;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.EnumerableStage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Computes apart, and joins by UNION ALL, the grouping sets that Calcite's operator gets wrong: an
 * empty set has no row over no input, and equal sets are mixed.
 */
final class GroupingSets {
  private GroupingSets() {}

  /** The union, or null if one operator can compute all the sets. */
  static @Nullable RelNode split(Aggregate aggregate) {
    List<ImmutableBitSet> together = new ArrayList<>();
    List<List<ImmutableBitSet>> batches = new ArrayList<>();
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      if (set.isEmpty() || together.contains(set)) {
        batches.add(List.of(set));
      } else {
        together.add(set);
      }
    }
    if (!together.isEmpty()) {
      batches.add(0, together);
    }
    if (batches.size() == 1) {
      return null;
    }
    RelNode input = EnumerableStage.reusable(aggregate.getInput());
    return LogicalUnion.create(
        batches.stream().map(sets -> batch(aggregate, input, sets)).toList(), true);
  }

  private static RelNode batch(Aggregate whole, RelNode input, List<ImmutableBitSet> sets) {
    RexBuilder rexBuilder = whole.getCluster().getRexBuilder();
    ImmutableBitSet keys = ImmutableBitSet.union(sets);
    Predicate<AggregateCall> constant =
        call -> sets.size() == 1 && call.getAggregation().getKind() == SqlKind.GROUPING;
    List<AggregateCall> calls =
        whole.getAggCallList().stream()
            .filter(constant.negate())
            .map(
                c ->
                    c.adaptTo(
                        input, c.getArgList(), c.filterArg, whole.hasEmptyGroup(), keys.isEmpty()))
            .toList();
    RelNode part = LogicalAggregate.create(input, List.of(), keys, sets, calls);
    List<RelDataTypeField> fields = whole.getRowType().getFieldList();
    List<RexNode> columns = new ArrayList<>();
    for (int key : whole.getGroupSet()) {
      columns.add(
          keys.get(key)
              ? rexBuilder.makeInputRef(part, keys.indexOf(key))
              : rexBuilder.makeNullLiteral(fields.get(columns.size()).getType()));
    }
    int next = keys.cardinality();
    for (AggregateCall call : whole.getAggCallList()) {
      columns.add(
          constant.test(call)
              ? rexBuilder.makeExactLiteral(grouping(call, keys), call.getType())
              : rexBuilder.makeInputRef(part, next++));
    }
    return Plans.project(part, columns, whole.getRowType());
  }

  private static BigDecimal grouping(AggregateCall call, ImmutableBitSet keys) {
    long bits = 0;
    for (int argument : call.getArgList()) {
      bits = bits << 1 | (keys.get(argument) ? 0 : 1);
    }
    return BigDecimal.valueOf(bits);
  }
}

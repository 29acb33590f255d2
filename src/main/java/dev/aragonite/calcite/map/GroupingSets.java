package dev.aragonite.calcite.map;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Builds the RelNodes for grouping sets. Calcite's Aggregate takes each set once and cannot compute
 * GROUP_ID, so each further copy of a set goes into a further branch of a union.
 */
final class GroupingSets {
  private GroupingSets() {}

  static RelNode aggregate(
      RelNode input, int keyCount, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    ImmutableBitSet keys = ImmutableBitSet.range(keyCount);
    boolean hasGroupId = false;
    for (AggregateCall call : calls) {
      hasGroupId |= isGroupId(call);
    }
    if (sets.size() == 1 && !hasGroupId) {
      return group(input, keys, sets, calls);
    }
    List<List<ImmutableBitSet>> copies = new ArrayList<>();
    Map<ImmutableBitSet, Integer> seen = new HashMap<>();
    for (ImmutableBitSet set : ImmutableBitSet.ORDERING.sortedCopy(sets)) {
      int copy = seen.merge(set, 1, Integer::sum) - 1;
      if (copy == copies.size()) {
        copies.add(new ArrayList<>());
      }
      copies.get(copy).add(set);
    }
    if (copies.size() == 1 && !hasGroupId) {
      return group(input, keys, copies.get(0), calls);
    }
    List<RelNode> branches = new ArrayList<>();
    for (List<ImmutableBitSet> branch : copies) {
      branches.add(branch(input, keyCount, branch, calls, branches.size()));
    }
    return branches.size() == 1 ? branches.get(0) : LogicalUnion.create(branches, true);
  }

  /** Calcite's rules fail on an aggregate of no columns, which is one row whatever its input. */
  private static RelNode group(
      RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    return keys.isEmpty() && calls.isEmpty()
        ? LogicalValues.createOneRow(input.getCluster())
        : LogicalAggregate.create(input, List.of(), keys, sets, calls);
  }

  private static boolean isGroupId(AggregateCall call) {
    return call.getAggregation().getKind() == SqlKind.GROUP_ID;
  }

  /**
   * Groups by the keys that these sets have; the other keys are NULL, and rolled up for GROUPING.
   */
  private static RelNode branch(
      RelNode input,
      int keyCount,
      List<ImmutableBitSet> sets,
      List<AggregateCall> calls,
      int groupId) {
    RexBuilder rex = input.getCluster().getRexBuilder();
    ImmutableBitSet keys = ImmutableBitSet.union(sets);
    List<AggregateCall> kept = new ArrayList<>();
    List<RexNode> values = new ArrayList<>();
    List<String> names = new ArrayList<>(input.getRowType().getFieldNames().subList(0, keyCount));
    ToIntFunction<AggregateCall> keep =
        call -> {
          kept.add(Regrouping.retyped(call, input, sets));
          return keys.cardinality() + kept.size() - 1;
        };
    for (AggregateCall call : calls) {
      names.add(String.valueOf(call.name));
      if (isGroupId(call)) {
        values.add(rex.makeExactLiteral(BigDecimal.valueOf(groupId), call.getType()));
      } else if (call.getAggregation().getKind() == SqlKind.GROUPING) {
        values.add(grouping(call, keys, keep, rex));
      } else {
        int position = keep.applyAsInt(call);
        values.add(
            rex.ensureType(
                call.getType(), new RexInputRef(position, Util.last(kept).getType()), false));
      }
    }
    RelNode grouped = group(input, keys, sets, kept);
    for (int key = keyCount - 1; key >= 0; key--) {
      values.add(
          0,
          keys.get(key)
              ? rex.makeInputRef(grouped, keys.indexOf(key))
              : rex.makeNullLiteral(input.getRowType().getFieldList().get(key).getType()));
    }
    return ProjectMapper.create(grouped, values, names, Set.of());
  }

  private static RexNode grouping(
      AggregateCall call, ImmutableBitSet keys, ToIntFunction<AggregateCall> keep, RexBuilder rex) {
    RexNode bits = rex.makeZeroLiteral(call.getType());
    for (int key : call.getArgList()) {
      RexNode bit =
          keys.get(key)
              ? new RexInputRef(keep.applyAsInt(call.withArgList(List.of(key))), call.getType())
              : rex.makeExactLiteral(BigDecimal.ONE, call.getType());
      RexNode shifted =
          rex.makeCall(
              SqlStdOperatorTable.MULTIPLY,
              bits,
              rex.makeExactLiteral(BigDecimal.valueOf(2), call.getType()));
      bits = rex.makeCall(SqlStdOperatorTable.PLUS, shifted, bit);
    }
    return bits;
  }
}

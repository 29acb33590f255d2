package dev.aragonite.calcite.rewrite.aggregate;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Computes grouping sets in the branches of a UNION ALL. Calcite's Aggregate mixes the copies of a
 * repeated set and cannot compute GROUP_ID, and its operator gives an empty set no row over no
 * input.
 */
public final class GroupingSets {
  private final RelNode input;
  private final RexBuilder builder;
  private final ImmutableBitSet allKeys;
  private final List<AggregateCall> calls;

  /** The sets of one aggregate, each of which has come {@code copy} times before. */
  private record Branch(int copy, boolean apart) {}

  private GroupingSets(RelNode input, ImmutableBitSet allKeys, List<AggregateCall> calls) {
    this.input = input;
    this.builder = input.getCluster().getRexBuilder();
    this.allKeys = allKeys;
    this.calls = calls;
  }

  /** An aggregate whose sets may be in any order and repeat, and whose calls may be GROUP_ID. */
  public static RelNode aggregate(
      RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    if (sets.size() > 1 && sets.contains(ImmutableBitSet.of()) && !EmptyGroups.isSeenIn(sets)) {
      return new GroupingSets(input, keys, calls).union(sets, true);
    }
    boolean plain = true;
    for (AggregateCall call : calls) {
      plain &= !isA(SqlKind.GROUP_ID, call);
    }
    return plain && (sets.size() == 1 || Util.isDistinct(sets))
        ? group(input, keys, sets, calls)
        : new GroupingSets(input, keys, calls).union(sets, false);
  }

  /**
   * The aggregate with its empty set computed apart, or null if it needs no split.
   *
   * @param share readies the input for several readers
   */
  public static @Nullable RelNode split(Aggregate aggregate, UnaryOperator<RelNode> share) {
    List<ImmutableBitSet> sets = aggregate.getGroupSets();
    if (sets.size() == 1 || (!EmptyGroups.has(aggregate) && Util.isDistinct(sets))) {
      return null;
    }
    RelNode input = share.apply(aggregate.getInput());
    return new GroupingSets(input, aggregate.getGroupSet(), aggregate.getAggCallList())
        .union(sets, true);
  }

  private RelNode union(List<ImmutableBitSet> sets, boolean emptyApart) {
    Map<Branch, List<ImmutableBitSet>> branches = new LinkedHashMap<>();
    Map<ImmutableBitSet, Integer> seen = new HashMap<>();
    for (ImmutableBitSet set : ImmutableBitSet.ORDERING.sortedCopy(sets)) {
      Branch branch = new Branch(seen.merge(set, 1, Integer::sum) - 1, emptyApart && set.isEmpty());
      branches.computeIfAbsent(branch, unused -> new ArrayList<>()).add(set);
    }
    RelDataType rowType =
        Aggregate.deriveRowType(
            builder.getTypeFactory(), input.getRowType(), false, allKeys, sets, calls);
    List<RelNode> parts = new ArrayList<>();
    branches.forEach((branch, some) -> parts.add(branch(some, branch.copy, rowType)));
    return parts.size() == 1 ? parts.get(0) : LogicalUnion.create(parts, true);
  }

  /** Groups by the keys that these sets have; the other keys are NULL. */
  private RelNode branch(List<ImmutableBitSet> sets, int groupId, RelDataType rowType) {
    ImmutableBitSet keys = ImmutableBitSet.union(sets);
    List<AggregateCall> kept = new ArrayList<>();
    Function<AggregateCall, RexNode> keep =
        call -> {
          kept.add(Plans.retyped(call, input, sets));
          return new RexInputRef(keys.cardinality() + kept.size() - 1, Util.last(kept).getType());
        };
    List<RexNode> results = new ArrayList<>();
    for (AggregateCall call : calls) {
      if (isA(SqlKind.GROUP_ID, call)) {
        results.add(number(groupId, call));
      } else {
        results.add(isA(SqlKind.GROUPING, call) ? grouping(call, sets, keep) : keep.apply(call));
      }
    }
    RelNode grouped = group(input, keys, sets, kept);
    List<RexNode> columns = new ArrayList<>();
    for (int key : allKeys) {
      RelDataType type = rowType.getFieldList().get(columns.size()).getType();
      columns.add(
          keys.get(key) ? Plans.column(grouped, keys.indexOf(key)) : builder.makeNullLiteral(type));
    }
    return Plans.project(grouped, Nodes.concat(columns, results), rowType);
  }

  /** GROUPING may name only the keys of its own aggregate, so the bits of the others are added. */
  private RexNode grouping(
      AggregateCall call, List<ImmutableBitSet> sets, Function<AggregateCall, RexNode> keep) {
    ImmutableBitSet keys = ImmutableBitSet.union(sets);
    if (sets.size() > 1 && keys.contains(ImmutableBitSet.of(call.getArgList()))) {
      return keep.apply(call);
    }
    List<RexNode> terms = new ArrayList<>();
    long absent = 0;
    long bit = 1;
    for (int key : Lists.reverse(call.getArgList())) {
      if (!keys.get(key)) {
        absent |= bit;
      } else if (sets.size() > 1) {
        RexNode rolledUp = keep.apply(call.withArgList(List.of(key)));
        terms.add(builder.makeCall(SqlStdOperatorTable.MULTIPLY, rolledUp, number(bit, call)));
      }
      bit <<= 1;
    }
    return terms.stream()
        .reduce(
            number(absent, call),
            (sum, term) -> builder.makeCall(SqlStdOperatorTable.PLUS, sum, term));
  }

  /** Calcite's rules fail on an aggregate of no columns, which is one row whatever its input. */
  private static RelNode group(
      RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    return keys.isEmpty() && calls.isEmpty()
        ? LogicalValues.createOneRow(input.getCluster())
        : LogicalAggregate.create(
            input,
            List.of(),
            keys,
            sets.size() == 1 ? sets : ImmutableBitSet.ORDERING.sortedCopy(sets),
            calls);
  }

  private RexNode number(long value, AggregateCall call) {
    return builder.makeExactLiteral(BigDecimal.valueOf(value), call.getType());
  }

  private static boolean isA(SqlKind kind, AggregateCall call) {
    return call.getAggregation().getKind() == kind;
  }
}

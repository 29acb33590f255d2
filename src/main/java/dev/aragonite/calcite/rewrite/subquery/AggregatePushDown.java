package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Pushes a dependent join through an aggregate by grouping on the keys too. The empty grouping set
 * has a row even for a key without input, so there every key of the domain is kept.
 */
final class AggregatePushDown {
  private AggregatePushDown() {}

  static Keyed push(PushDown pushDown, Aggregate aggregate) {
    Keyed input = pushDown.push(aggregate.getInput());
    if (input.keys().isEmpty()) {
      // The correlation was in a condition that is always true.
      return new Keyed(Plans.mapInputs(aggregate, unused -> input.rows()), List.of());
    }
    if (!EmptyGroups.has(aggregate)) {
      return groupByKeys(aggregate, input);
    }
    Keyed domain = pushDown.domain(input.values());
    if (aggregate.getGroupCount() == 0 && EmptyGroup.isKnown(aggregate)) {
      Keyed padded = keepEveryKey(domain, groupByKeys(aggregate, input));
      return padded.withColumns(EmptyGroup.fill(aggregate, padded.columns()));
    }
    return groupPaddedInput(aggregate, input, domain);
  }

  /** The aggregate's rows for the keys that have input. */
  static Keyed groupByKeys(Aggregate aggregate, Keyed input) {
    Keyed grouped = group(aggregate, input, aggregate.getAggCallList());
    return EmptyGroups.has(aggregate)
        ? grouped
        : grouped.withColumns(grouped.columns(), aggregate.getRowType());
  }

  /**
   * Gives a key without input one row of padding, which every call filters out. This works for any
   * function, whatever it returns for no rows.
   */
  private static Keyed groupPaddedInput(Aggregate aggregate, Keyed input, Keyed domain) {
    RexBuilder builder = aggregate.getCluster().getRexBuilder();
    int marker = input.width();
    Keyed padded =
        keepEveryKey(
            domain,
            input.withColumns(Nodes.concat(input.columns(), List.of(builder.makeLiteral(true)))));
    List<RexNode> columns = padded.columns();
    Set<Integer> filters = new HashSet<>(Set.of(marker));
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (call.hasFilter()) {
        filters.add(call.filterArg);
      }
      boolean readsRows = !(call.getAggregation() instanceof SqlAbstractGroupFunction);
      calls.add(readsRows && !call.hasFilter() ? call.withFilter(marker) : call);
    }
    for (int filter : filters) {
      columns.set(filter, builder.makeCall(SqlStdOperatorTable.IS_TRUE, columns.get(filter)));
    }
    padded = padded.withColumns(columns);

    // In a grouping set other than the empty one, the padding forms a group that must go.
    int width = Plans.width(aggregate);
    if (aggregate.getGroupCount() > 0) {
      calls.add(Plans.call(SqlStdOperatorTable.COUNT, padded.rows()).withFilter(marker));
      for (int column : aggregate.getGroupSet()) {
        calls.add(Plans.call(SqlStdOperatorTable.GROUPING, padded.rows(), column));
      }
    }
    Keyed grouped = group(aggregate, padded, calls);
    List<RexNode> tests = new ArrayList<>(grouped.columns().subList(width, grouped.width()));
    tests.replaceAll(count -> Expressions.exceeds(builder, count, 0));
    if (!tests.isEmpty()) {
      RexNode isEmptySet = Expressions.and(builder, Util.skip(tests));
      grouped =
          grouped.filter(
              List.of(builder.makeCall(SqlStdOperatorTable.OR, tests.get(0), isEmptySet)));
    }
    return grouped.withColumns(grouped.columns().subList(0, width), aggregate.getRowType());
  }

  private static Keyed group(Aggregate aggregate, Keyed input, List<AggregateCall> calls) {
    ImmutableBitSet keys = ImmutableBitSet.range(input.width(), Plans.width(input.rows()));
    List<ImmutableBitSet> sets =
        ImmutableBitSet.ORDERING.sortedCopy(
            aggregate.getGroupSets().stream().map(keys::union).toList());
    RelNode grouped =
        Plans.aggregate(input.rows(), aggregate.getGroupSet().union(keys), sets, calls);
    int firstKey = aggregate.getGroupCount();
    int firstCall = firstKey + keys.cardinality();
    List<RexNode> columns = Plans.columns(grouped, 0, firstKey);
    columns.addAll(Plans.columns(grouped, firstCall, Plans.width(grouped)));
    columns.addAll(Plans.columns(grouped, firstKey, firstCall));
    return new Keyed(Plans.project(grouped, columns), input.keys());
  }

  private static Keyed keepEveryKey(Keyed domain, Keyed input) {
    RelNode joined =
        Plans.join(domain.rows(), input.rows(), JoinRelType.LEFT, domain.sameKeys(input));
    int offset = domain.keys().size();
    List<RexNode> columns = Plans.columns(joined, offset, offset + input.width());
    columns.addAll(domain.keyColumns());
    return new Keyed(Plans.project(joined, columns), domain.keys());
  }
}

package dev.aragonite.calcite.rewrite.subquery;

import com.google.common.collect.ImmutableSet;
import dev.aragonite.calcite.map.Regrouping;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Makes logical operators as they are asked for, with no simplification and no metadata query. */
final class Operators {
  private Operators() {}

  static int width(RelNode plan) {
    return plan.getRowType().getFieldCount();
  }

  static RexNode column(RelNode plan, int index) {
    return RexInputRef.of(index, plan.getRowType());
  }

  static RexNode lastColumn(RelNode plan) {
    return column(plan, width(plan) - 1);
  }

  /** References to all columns, in a list that the caller may change. */
  static List<RexNode> columns(RelNode plan) {
    return columns(plan, 0, width(plan));
  }

  static List<RexNode> columns(RelNode plan, int start, int end) {
    List<RexNode> columns = new ArrayList<>(end - start);
    for (int index = start; index < end; index++) {
      columns.add(column(plan, index));
    }
    return columns;
  }

  static List<RexNode> concat(List<RexNode> first, List<RexNode> second) {
    List<RexNode> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  static List<RexNode> shift(List<RexNode> expressions, int offset) {
    return expressions.stream().map(each -> RexUtil.shift(each, offset)).toList();
  }

  static boolean isLimit(Sort sort) {
    return sort.offset != null || sort.fetch != null;
  }

  static RelTraitSet logical(RelNode node) {
    return node.getCluster().traitSetOf(Convention.NONE);
  }

  static RelNode filter(RelNode input, List<RexNode> conjuncts) {
    RexNode condition = Expressions.and(input.getCluster().getRexBuilder(), conjuncts);
    return condition.isAlwaysTrue()
        ? input
        : new LogicalFilter(
            input.getCluster(), logical(input), List.of(), input, condition, ImmutableSet.of());
  }

  static RelNode project(RelNode input, List<RexNode> columns) {
    if (columns.equals(columns(input))) {
      return input;
    }
    List<String> inputNames = input.getRowType().getFieldNames();
    String prefix = "$" + input.getId() + "_";
    List<String> names = new ArrayList<>();
    for (RexNode column : columns) {
      names.add(
          column instanceof RexInputRef plain
              ? inputNames.get(plain.getIndex())
              : prefix + names.size());
    }
    RelDataType rowType =
        RexUtil.createStructType(
            input.getCluster().getTypeFactory(), columns, names, SqlValidatorUtil.F_SUGGESTER);
    return project(input, columns, rowType);
  }

  private static RelNode project(RelNode input, List<RexNode> columns, RelDataType rowType) {
    return new LogicalProject(
        input.getCluster(), logical(input), List.of(), input, columns, rowType, Set.of());
  }

  static RelNode firstRow(RelNode input) {
    RexNode one = input.getCluster().getRexBuilder().makeExactLiteral(BigDecimal.ONE);
    return LogicalSort.create(input, RelCollations.EMPTY, null, one);
  }

  static RelNode append(RelNode input, List<RexNode> columns) {
    return project(input, concat(columns(input), columns));
  }

  /** Projects columns under the names and types of a row type. */
  static RelNode conform(RelNode input, List<RexNode> columns, RelDataType rowType) {
    return input.getRowType().equals(rowType) && columns.equals(columns(input))
        ? input
        : project(input, cast(input, columns, rowType), rowType);
  }

  static List<RexNode> cast(RelNode input, List<RexNode> columns, RelDataType rowType) {
    RexBuilder builder = input.getCluster().getRexBuilder();
    return rowType.getFieldList().stream()
        .map(field -> Expressions.cast(builder, columns.get(field.getIndex()), field.getType()))
        .toList();
  }

  static RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> conjuncts) {
    RexNode condition = Expressions.and(left.getCluster().getRexBuilder(), conjuncts);
    return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
  }

  /** A call over some columns of the input, as it is typed without GROUP BY. */
  static AggregateCall call(SqlAggFunction function, RelNode input, Integer... arguments) {
    return AggregateCall.create(
        function,
        /* distinct= */ false,
        /* approximate= */ false,
        /* ignoreNulls= */ false,
        List.of(),
        List.of(arguments),
        /* filterArg= */ -1,
        /* distinctKeys= */ null,
        RelCollations.EMPTY,
        /* hasEmptyGroup= */ true,
        input,
        /* type= */ null,
        /* name= */ null);
  }

  static Aggregate aggregate(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
    return aggregate(input, keys, List.of(keys), calls);
  }

  /** Types the calls anew, for their types depend on the input and on the grouping. */
  static Aggregate aggregate(
      RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    List<AggregateCall> typed = new ArrayList<>();
    for (AggregateCall call : calls) {
      String name = call.name != null ? call.name : "$" + input.getId() + "_" + typed.size();
      typed.add(Regrouping.retyped(call.withName(name), input, sets));
    }
    return LogicalAggregate.create(input, List.of(), keys, sets, typed);
  }
}

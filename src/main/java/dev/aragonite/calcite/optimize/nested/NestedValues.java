package dev.aragonite.calcite.optimize.nested;

import dev.aragonite.calcite.optimize.rewrite.Plans;
import dev.aragonite.calcite.runtime.Generators;
import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Puts keys in place of the structs and arrays that an operator groups, sorts or matches by. */
public final class NestedValues {
  private NestedValues() {}

  /** An equivalent plan, or null if Calcite's operator will do for the node as it is. */
  public static @Nullable RelNode rewrite(RelNode node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof Sort sort) {
      return sort(sort);
    } else if (node instanceof SetOp operation) {
      return operation.all && operation.kind == SqlKind.UNION ? null : setOperation(operation);
    } else if (node instanceof Uncollect uncollect) {
      return uncollect(uncollect);
    } else if (node instanceof Project || node instanceof Filter || node instanceof Join) {
      RelNode rewritten = node.accept(new NestedExpressions(node.getCluster()));
      return rewritten == node ? null : rewritten;
    }
    return null;
  }

  private static List<Integer> columnsThat(
      Predicate<RelDataType> test, List<Integer> columns, RelNode node) {
    List<RelDataTypeField> fields = node.getRowType().getFieldList();
    return columns.stream().filter(column -> test.test(fields.get(column).getType())).toList();
  }

  /** The input with keys in place of the columns, which are appended as they were. */
  private static RelNode keyed(RelNode input, List<Integer> columns, boolean keepValues) {
    Keys keys = new Keys(input.getCluster());
    List<RexNode> values = Plans.columns(input);
    for (int column : columns) {
      RexNode value = values.set(column, keys.key(values.get(column)));
      if (keepValues) {
        values.add(value);
      }
    }
    return Plans.project(input, values);
  }

  /** The first columns of a plan, with the types that those of the original have. */
  private static RelNode unkeyed(RelNode plan, RelNode original) {
    Keys keys = new Keys(plan.getCluster());
    List<RexNode> values = Plans.columns(plan);
    for (RelDataTypeField field : original.getRowType().getFieldList()) {
      RexNode value = values.get(field.getIndex());
      if (value.getType() instanceof RelDataTypeFactoryImpl.JavaType type
          && type.getJavaClass() == NestedKey.class) {
        values.set(field.getIndex(), keys.as(field.getType(), value));
      }
    }
    return Plans.project(plan, values, original.getRowType());
  }

  private static @Nullable RelNode aggregate(Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    List<Integer> columns = columnsThat(Keys::holdsStruct, aggregate.getGroupSet().asList(), input);
    if (columns.isEmpty()) {
      return null;
    }
    int width = input.getRowType().getFieldCount();
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      calls.add(
          call.getAggregation().getKind() == SqlKind.GROUPING
              ? call
              : call.withArgList(
                  call.getArgList().stream()
                      .map(
                          argument ->
                              columns.contains(argument)
                                  ? width + columns.indexOf(argument)
                                  : argument)
                      .toList()));
    }
    return unkeyed(
        LogicalAggregate.create(
            keyed(input, columns, true),
            List.of(),
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            calls),
        aggregate);
  }

  private static @Nullable RelNode sort(Sort sort) {
    List<Integer> columns = columnsThat(Keys::lacksOrder, sort.getCollation().getKeys(), sort);
    return columns.isEmpty()
        ? null
        : unkeyed(
            LogicalSort.create(
                keyed(sort.getInput(), columns, false),
                sort.getCollation(),
                sort.offset,
                sort.fetch),
            sort);
  }

  private static @Nullable RelNode setOperation(SetOp operation) {
    List<Integer> columns =
        columnsThat(
            Keys::holdsStruct, Util.range(operation.getRowType().getFieldCount()), operation);
    return columns.isEmpty()
        ? null
        : unkeyed(
            operation.copy(
                operation.getTraitSet(),
                operation.getInputs().stream().map(input -> keyed(input, columns, false)).toList()),
            operation);
  }

  /** Calcite's operator takes no NULL collection, and a struct only as a list. */
  private static @Nullable RelNode uncollect(Uncollect uncollect) {
    RelNode input = uncollect.getInput();
    if (input instanceof Calc calc
        && calc.getProgram().getExprList().stream()
            .anyMatch(
                value ->
                    value instanceof RexCall call
                        && call.getOperator().getName().equals("UNNESTABLE"))) {
      return null;
    }
    RexBuilder builder = input.getCluster().getRexBuilder();
    List<RexNode> collections = Plans.columns(input);
    collections.replaceAll(
        collection -> {
          RelDataType type = collection.getType();
          RelDataType element = type.getComponentType();
          int width = element == null ? -1 : element.isStruct() ? element.getFieldCount() : 0;
          return width > 0 || (type.isNullable() && type.getSqlTypeName() != SqlTypeName.ANY)
              ? RuntimeFunction.call(
                  builder,
                  Generators.class,
                  "UNNESTABLE",
                  type,
                  List.of(collection, builder.makeExactLiteral(BigDecimal.valueOf(width))))
              : collection;
        });
    return RexUtil.isIdentity(collections, input.getRowType())
        ? null
        : uncollect.copy(
            uncollect.getTraitSet(), Plans.project(input, collections, input.getRowType()));
  }
}

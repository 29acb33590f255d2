package dev.aragonite.engine.operator.nested;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.runtime.Generators;
import dev.aragonite.calcite.runtime.Multisets;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Puts keys in place of the structs and arrays that an operator sorts or compares, and readies them
 * for UNNEST.
 */
public final class NestedValues {
  private NestedValues() {}

  /** An equivalent plan, or null if Calcite's operator will do for the node as it is. */
  public static @Nullable RelNode rewrite(RelNode node) {
    if (node instanceof Sort sort) {
      return sort(sort);

    } else if (node instanceof Aggregate aggregate) {
      return withinGroup(aggregate);
    } else if (node instanceof Uncollect uncollect) {
      return uncollect(uncollect);
    } else if (node instanceof Project || node instanceof Filter || node instanceof Join) {
      RelNode rewritten = node.accept(new NestedExpressions(node.getCluster()));
      return rewritten == node ? null : rewritten;
    }
    return null;
  }

  /** The value with each multiset in it sorted, so that it can be compared part by part. */
  public static RexNode inOrder(RexNode value, RexBuilder builder) {
    RexNode sorted = value;
    for (String path : multisetsIn(value.getType())) {
      RelDataType type = withArrays(value.getType(), builder.getTypeFactory());
      sorted =
          RuntimeFunction.call(
              builder, Multisets.class, "SORTED", type, List.of(sorted, builder.makeLiteral(path)));
    }
    return sorted;
  }

  /** The type with an array in place of each multiset. */
  private static RelDataType withArrays(RelDataType type, RelDataTypeFactory types) {
    RelDataType plain;
    if (multisetsIn(type).isEmpty()) {
      return type;
    } else if (type.isStruct()) {
      plain =
          types.createStructType(
              type.getFieldList().stream()
                  .map(field -> withArrays(field.getType(), types))
                  .toList(),
              type.getFieldNames());
    } else if (type.getKeyType() != null) {
      plain =
          types.createMapType(
              type.getKeyType(), withArrays(requireNonNull(type.getValueType()), types));
    } else {
      plain = types.createArrayType(withArrays(requireNonNull(type.getComponentType()), types), -1);
    }
    return types.enforceTypeWithNullability(plain, type.isNullable());
  }

  /** The path to each multiset in a type, the inner ones first. */
  private static List<String> multisetsIn(RelDataType type) {
    List<String> paths = new ArrayList<>();
    RelDataType part =
        type.getComponentType() != null ? type.getComponentType() : type.getValueType();
    if (part != null) {
      multisetsIn(part).forEach(path -> paths.add(Multisets.EACH + "." + path));
    } else if (type.isStruct()) {
      for (RelDataTypeField field : type.getFieldList()) {
        multisetsIn(field.getType()).forEach(path -> paths.add(field.getIndex() + "." + path));
      }
    }
    if (type.getSqlTypeName() == SqlTypeName.MULTISET) {
      paths.add("");
    }
    return paths;
  }

  private static @Nullable RelNode sort(Sort sort) {
    List<RelDataTypeField> fields = sort.getRowType().getFieldList();
    List<Integer> nested =
        sort.getCollation().getKeys().stream()
            .filter(column -> Keys.lacksOrder(fields.get(column).getType()))
            .toList();
    if (nested.isEmpty()) {
      return null;
    }
    Keys keys = new Keys(sort.getCluster());
    List<RexNode> keyed = Plans.columns(sort.getInput());
    nested.forEach(column -> keyed.set(column, keys.key(keyed.get(column))));
    RelNode sorted =
        LogicalSort.create(
            Plans.project(sort.getInput(), keyed), sort.getCollation(), sort.offset, sort.fetch);
    return keys.unkeyed(sorted, sort.getRowType());
  }

  private static @Nullable RelNode withinGroup(Aggregate aggregate) {
    Keys keys = new Keys(aggregate.getCluster());
    List<RexNode> columns = Plans.columns(aggregate.getInput());
    int width = columns.size();
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<RelFieldCollation> order = new ArrayList<>();
      for (RelFieldCollation key : call.getCollation().getFieldCollations()) {
        RexNode column = columns.get(key.getFieldIndex());
        order.add(
            Keys.lacksOrder(column.getType())
                ? key.withFieldIndex(Plans.positionOf(keys.key(column), columns))
                : key);
      }
      calls.add(call.withCollation(RelCollations.of(order)));
    }
    return columns.size() == width
        ? null
        : Plans.regroup(aggregate, Plans.project(aggregate.getInput(), columns), calls);
  }

  /** Calcite's operator takes no NULL collection, and a struct only as a list. */
  private static @Nullable RelNode uncollect(Uncollect uncollect) {
    RelNode input = uncollect.getInput();
    if (input instanceof Project project
        && project.getProjects().stream()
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
        : Uncollect.create(
            input.getCluster().traitSetOf(Convention.NONE),
            Plans.project(input, collections, input.getRowType()),
            uncollect.withOrdinality,
            List.of());
  }
}

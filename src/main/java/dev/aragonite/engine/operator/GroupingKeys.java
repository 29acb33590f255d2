package dev.aragonite.engine.operator;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.operator.nested.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/**
 * Boxes the keys of GROUP BY and of set operations whose Java equality is not SQL's: a row value is
 * an array, equal only to itself, -0.0 is not 0.0, and 1.0 is not 1.00. A key of many columns
 * cannot hold a collection.
 */
final class GroupingKeys {
  private GroupingKeys() {}

  /** The aggregate with such keys boxed, or null if it has none. */
  static @Nullable RelNode boxed(Aggregate aggregate) {
    Keys keys = new Keys(aggregate.getCluster());
    List<RexNode> columns = Plans.columns(aggregate.getInput());
    int width = columns.size();
    Map<Integer, Integer> moved = new HashMap<>();
    for (int key : aggregate.getGroupSet()) {
      RexNode column = columns.get(key);
      if (Keys.lacksEquality(column.getType())) {
        moved.put(key, columns.size());
        columns.add(column);
        columns.set(key, keys.key(column));
      }
    }
    if (moved.isEmpty()) {
      return null;
    }
    Mappings.TargetMapping unboxed =
        Mappings.target(column -> moved.getOrDefault(column, column), width, columns.size());
    List<AggregateCall> calls =
        aggregate.getAggCallList().stream()
            .map(c -> c.getAggregation().getKind() == SqlKind.GROUPING ? c : c.transform(unboxed))
            .toList();
    return keys.unkeyed(
        Plans.regroup(aggregate, Plans.project(aggregate.getInput(), columns), calls),
        aggregate.getRowType());
  }

  /** The set operation with such columns boxed, or null if it compares none. */
  static @Nullable RelNode boxed(SetOp operation) {
    RelDataType rowType = operation.getRowType();
    if ((operation.all && operation instanceof Union)
        || rowType.getFieldList().stream()
            .noneMatch(field -> Keys.lacksEquality(field.getType()))) {
      return null;
    }
    RexBuilder rexBuilder = operation.getCluster().getRexBuilder();
    Keys keys = new Keys(operation.getCluster());
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : operation.getInputs()) {
      List<RexNode> columns = Plans.columns(input);
      for (RelDataTypeField field : rowType.getFieldList()) {
        if (Keys.lacksEquality(field.getType())) {
          RexNode column = columns.get(field.getIndex());
          columns.set(
              field.getIndex(),
              keys.key(RowFormats.toJavaClassOf(field.getType(), column, rexBuilder)));
        }
      }
      inputs.add(Plans.project(input, columns));
    }
    return keys.unkeyed(operation.copy(operation.getTraitSet(), inputs), rowType);
  }
}

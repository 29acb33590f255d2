package dev.aragonite.engine.operator.nested;

import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** Builds the calls that wrap a struct or an array in a {@link NestedKey}, and that unwrap it. */
final class Keys {
  private final RexBuilder builder;
  private final RelOptCluster cluster;

  Keys(RelOptCluster cluster) {
    this.cluster = cluster;
    this.builder = cluster.getRexBuilder();
  }

  /** Whether Java's equality is not that of the type's values. */
  static boolean holdsStruct(RelDataType type) {
    RelDataType part =
        type.getComponentType() != null ? type.getComponentType() : type.getValueType();
    return part == null
        ? type.isStruct()
        : type.getSqlTypeName() != SqlTypeName.MULTISET
            && (holdsStruct(part) || part.getSqlTypeName() == SqlTypeName.MULTISET);
  }

  /** Whether the type's values have no order in Java. */
  static boolean lacksOrder(RelDataType type) {
    return type.isStruct() || type.getComponentType() != null || type.getKeyType() != null;
  }

  RexNode key(RexNode value) {
    return call(
        "KEY",
        builder.getTypeFactory().createJavaType(NestedKey.class),
        NestedValues.inOrder(value, builder),
        nullsLow());
  }

  RexNode elementKeys(RexNode array) {
    return call("ELEMENT_KEYS", array.getType(), NestedValues.inOrder(array, builder), nullsLow());
  }

  /** Negative, zero or positive; NULL if either value is. */
  RexNode order(RexNode left, RexNode right) {
    return call(
        "ORDER",
        type(SqlTypeName.INTEGER, left.getType().isNullable() || right.getType().isNullable()),
        NestedValues.inOrder(left, builder),
        NestedValues.inOrder(right, builder),
        nullsLow());
  }

  /** The value behind a key, or any other value under another type. */
  RexNode as(RelDataType type, RexNode key) {
    return call("UNKEY", type, key);
  }

  RexNode elementsAs(RelDataType type, RexNode keys) {
    return call("UNKEY_ELEMENTS", type, keys);
  }

  RelDataType type(SqlTypeName name, boolean nullable) {
    RelDataTypeFactory types = builder.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(name), nullable);
  }

  private RexNode nullsLow() {
    CalciteConnectionConfig config =
        cluster.getPlanner().getContext().unwrap(CalciteConnectionConfig.class);
    return builder.makeLiteral(
        config != null && config.defaultNullCollation() == NullCollation.LOW);
  }

  private RexNode call(String name, RelDataType type, RexNode... operands) {
    return RuntimeFunction.call(builder, NestedKey.class, name, type, List.of(operands));
  }
}

package dev.aragonite.engine.operator.nested;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import dev.aragonite.engine.codegen.RowFormats;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Builds the calls that wrap a value in a {@link NestedKey}, and that unwrap it. Calcite hashes,
 * compares and sorts values as Java objects: 1 is not 1.0, and a struct equals only itself.
 */
public final class Keys {
  private final RexBuilder builder;
  private final RelOptCluster cluster;

  public Keys(RelOptCluster cluster) {
    this.cluster = cluster;
    this.builder = cluster.getRexBuilder();
  }

  /** Whether Java's equality is not that of the type's values. */
  public static boolean lacksEquality(RelDataType type) {
    return lacksOrder(type)
        || SqlTypeUtil.isApproximateNumeric(type)
        || SqlTypeUtil.isDecimal(type);
  }

  /** Whether the type's values have no order in Java. */
  public static boolean lacksOrder(RelDataType type) {
    return type.isStruct() || type.getComponentType() != null || type.getKeyType() != null;
  }

  /** A value in a box that hashes, compares and sorts as SQL would. */
  public RexNode key(RexNode value) {
    return call("KEY", keyType(), NestedValues.inOrder(value, builder), nullsLow());
  }

  /** The two sides of an equality as keys of a hash table. */
  public List<RexNode> forEquality(List<RexNode> sides) {
    RelDataType one = sides.get(0).getType();
    RelDataType other = sides.get(1).getType();
    RelDataTypeFactory types = builder.getTypeFactory();
    UnaryOperator<RexNode> toKey;
    if (SqlTypeUtil.isNumeric(one)
        && SqlTypeUtil.isNumeric(other)
        && !(isWhole(one) && isWhole(other))) {
      boolean exact = SqlTypeUtil.isExactNumeric(one) && SqlTypeUtil.isExactNumeric(other);
      RelDataType real = types.createSqlType(SqlTypeName.DOUBLE);
      toKey =
          side -> {
            RelDataType type = exact ? types.decimalOf(side.getType()) : real;
            return key(RowFormats.toJavaClassOf(type, side, builder));
          };
    } else if (lacksOrder(one)) {
      toKey = this::key;
    } else if (RowFormats.sameJavaClass(types, one, other)) {
      return sides;
    } else {
      RelDataType common = types.leastRestrictive(List.of(one, other));
      toKey = side -> common == null ? side : RowFormats.toJavaClassOf(common, side, builder);
    }
    return sides.stream().map(toKey).toList();
  }

  private static boolean isWhole(RelDataType type) {
    return SqlTypeUtil.isExactNumeric(type) && !SqlTypeUtil.isDecimal(type);
  }

  /** The rows of a node under a row type, with each key that stands for a value taken off. */
  public RelNode unkeyed(RelNode node, RelDataType rowType) {
    List<RexNode> columns = Plans.columns(node);
    for (RelDataTypeField field : rowType.getFieldList()) {
      RexNode column = columns.get(field.getIndex());
      if (column.getType().equals(keyType()) && !field.getType().equals(keyType())) {
        columns.set(field.getIndex(), as(field.getType(), column));
      }
    }
    return Plans.project(node, columns, rowType);
  }

  private RelDataType keyType() {
    return builder.getTypeFactory().createJavaType(NestedKey.class);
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

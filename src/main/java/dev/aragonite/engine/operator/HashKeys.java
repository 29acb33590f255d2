package dev.aragonite.engine.operator;

import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.engine.codegen.GeneratedCalls;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.operator.nested.NestedValues;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Values in a form whose Java equality is SQL's. */
public final class HashKeys {
  private static final SqlOperator BOX =
      GeneratedCalls.strictOperator(
          "$BOX",
          (translator, call, operands) ->
              Expressions.call(HashKeys.class, "box", Expressions.box(operands.get(0))));

  private static final SqlOperator UNBOX =
      GeneratedCalls.strictOperator(
          "$UNBOX",
          (translator, call, operands) -> Expressions.call(NestedKey.class, "unkey", operands));

  private HashKeys() {}

  /** Called by generated code. */
  public static Comparable<?> box(Object value) {
    return NestedKey.of(value);
  }

  /** The two sides of an equality as keys of a hash table. */
  static List<RexNode> forEquality(List<RexNode> sides, RexBuilder rexBuilder) {
    RelDataType one = sides.get(0).getType();
    RelDataType other = sides.get(1).getType();
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    UnaryOperator<RexNode> toKey;
    if (SqlTypeUtil.isNumeric(one)
        && SqlTypeUtil.isNumeric(other)
        && !(isWhole(one) && isWhole(other))) {
      boolean exact = SqlTypeUtil.isExactNumeric(one) && SqlTypeUtil.isExactNumeric(other);
      RelDataType real = types.createSqlType(SqlTypeName.DOUBLE);
      toKey =
          side -> {
            RelDataType type = exact ? types.decimalOf(side.getType()) : real;
            return key(RowFormats.toJavaClassOf(type, side, rexBuilder), rexBuilder);
          };
    } else if (one.isStruct() || one.getComponentType() != null) {
      toKey = side -> key(side, rexBuilder);
    } else if (RowFormats.sameJavaClass(types, one, other)) {
      return sides;
    } else {
      RelDataType common = types.leastRestrictive(List.of(one, other));
      toKey = side -> common == null ? side : RowFormats.toJavaClassOf(common, side, rexBuilder);
    }
    return sides.stream().map(toKey).toList();
  }

  private static boolean isWhole(RelDataType type) {
    return SqlTypeUtil.isExactNumeric(type) && !SqlTypeUtil.isDecimal(type);
  }

  /** A value in a box that hashes and compares as SQL would. */
  static RexNode key(RexNode value, RexBuilder rexBuilder) {
    return rexBuilder.makeCall(
        rexBuilder.getTypeFactory().createJavaType(Comparable.class),
        BOX,
        List.of(NestedValues.inOrder(value, rexBuilder)));
  }

  /** The value in a column that may hold such boxes. */
  static RexNode value(RexNode column, RelDataType type, RexBuilder rexBuilder) {
    return column.getType().equals(rexBuilder.getTypeFactory().createJavaType(Comparable.class))
        ? rexBuilder.makeCall(type, UNBOX, List.of(column))
        : column;
  }
}

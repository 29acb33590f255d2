package dev.aragonite.calcite.optimize.enumerable;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.optimize.compile.GeneratedCalls;
import dev.aragonite.calcite.optimize.compile.RowFormats;
import dev.aragonite.calcite.optimize.nested.NestedValues;
import java.math.BigDecimal;
import java.util.Arrays;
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
import org.jspecify.annotations.Nullable;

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
          (translator, call, operands) -> Expressions.call(HashKeys.class, "unbox", operands));

  private HashKeys() {}

  /** Called by generated code. */
  public static Comparable<?> box(Object value) {
    return new Box(value, requireNonNull(of(value)));
  }

  /** Called by generated code. */
  public static Object unbox(Object box) {
    return ((Box) box).value;
  }

  /** In this form 1.0 is 1.00, -0.0 is 0.0, and rows are equal field by field. */
  static @Nullable Object of(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros();
    } else if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue() + 0.0;
    } else if (value instanceof Object[] fields) {
      return of(Arrays.asList(fields));
    } else if (value instanceof List<?> elements) {
      return elements.stream().map(HashKeys::of).toList();
    }
    return value;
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

  /** Calcite's keys of several columns must be comparable, though only equality matters. */
  private record Box(Object value, Object key) implements Comparable<Box> {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Box box && key.equals(box.key);
    }

    @Override
    public int hashCode() {
      return key.hashCode();
    }

    @Override
    public int compareTo(Box other) {
      return Integer.compare(hashCode(), other.hashCode());
    }
  }
}

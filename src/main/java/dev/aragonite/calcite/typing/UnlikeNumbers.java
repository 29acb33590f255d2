package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Compares exact numbers that no type of the host holds together, in the host's types alone. The
 * <i>fine</i> side is rounded to the type of the <i>coarse</i> one, which has more whole digits,
 * and a tie is settled by what the rounding lost. Engines put numbers of any two types in order,
 * but need one type for a hash key, and for a value and the constants that it is compared with.
 */
public final class UnlikeNumbers {
  private final RexBuilder builder;

  public UnlikeNumbers(RexBuilder builder) {
    this.builder = builder;
  }

  /** Whether these are exact numbers that no decimal type of the host holds together. */
  public boolean lackCommonType(RexNode left, RexNode right) {
    if (!areUnlike(left, right)) {
      return false;
    }
    RelDataType one = typeOf(left);
    RelDataType other = typeOf(right);
    return (SqlTypeUtil.isDecimal(one) || SqlTypeUtil.isDecimal(other))
        && !exists(
            Math.max(wholeDigits(one), wholeDigits(other))
                + Math.max(one.getScale(), other.getScale()));
  }

  private boolean areUnlike(RexNode left, RexNode right) {
    return SqlTypeUtil.isExactNumeric(left.getType())
        && SqlTypeUtil.isExactNumeric(right.getType())
        && !SqlTypeUtil.equalSansNullability(typeOf(left), typeOf(right));
  }

  private boolean exists(int precision) {
    return precision
        <= builder.getTypeFactory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
  }

  /** A Java type tells no precision. */
  private RelDataType typeOf(RexNode value) {
    return builder.getTypeFactory() instanceof JavaTypeFactory factory
        ? factory.toSql(value.getType())
        : value.getType();
  }

  /** Rewrites the comparisons of a formula, but none inside its operands. */
  public RexNode in(RexNode formula, List<RexNode> operands) {
    if (formula instanceof RexCall call
        && call.isA(SqlKind.BINARY_COMPARISON)
        && Nodes.identical(call.operands, operands)) {
      return areUnlike(operands.get(0), operands.get(1))
          ? compare(call.op, operands.get(0), operands.get(1))
          : call;
    }
    Set<RexNode> leaves = Sets.newIdentityHashSet();
    leaves.addAll(operands);
    return formula.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (leaves.contains(call)) {
              return call;
            }
            List<RexNode> parts = call.operands;
            if (call.isA(SqlKind.BINARY_COMPARISON) && areUnlike(parts.get(0), parts.get(1))) {
              return compare(call.op, parts.get(0), parts.get(1));
            }
            List<RexNode> visited = visitList(parts);
            return call.clone(
                call.type,
                call.isA(SqlKind.AND) || call.isA(SqlKind.OR)
                    ? RexUtil.flatten(visited, call.op)
                    : visited);
          }
        });
  }

  /** One of the six comparisons of two values. */
  private RexNode compare(SqlOperator operator, RexNode left, RexNode right) {
    if (wholeDigits(left) < wholeDigits(right)) {
      return compare(requireNonNull(operator.reverse()), right, left);
    }
    int scale = Math.max(scale(left), scale(right));
    int precision = Math.max(1, wholeDigits(left) + scale);
    if (exists(precision)) {
      RelDataType both =
          builder.getTypeFactory().createSqlType(SqlTypeName.DECIMAL, precision, scale);
      return builder.makeCall(operator, rounded(left, both), rounded(right, both));
    }
    return switch (operator.getKind()) {
      case EQUALS -> equal(left, right);
      case NOT_EQUALS -> builder.makeCall(SqlStdOperatorTable.NOT, equal(left, right));
      default -> order(operator, left, right);
    };
  }

  private RexNode equal(RexNode coarse, RexNode fine) {
    RexNode exact = builder.makeCall(SqlStdOperatorTable.AND, bounds(fine, typeOf(coarse)));
    if (coarse.getType().isNullable()) {
      exact =
          builder.makeCall(
              SqlStdOperatorTable.OR, builder.makeCall(SqlStdOperatorTable.IS_NULL, coarse), exact);
    }
    RexNode near =
        builder.makeCall(SqlStdOperatorTable.EQUALS, coarse, rounded(fine, typeOf(coarse)));
    return RexUtil.composeConjunction(builder, List.of(near, exact));
  }

  private RexNode order(SqlOperator operator, RexNode coarse, RexNode fine) {
    if (RexUtil.isConstant(coarse) == RexUtil.isConstant(fine)) {
      return builder.makeCall(operator, coarse, fine);
    }
    boolean greater =
        operator.getKind() == SqlKind.GREATER_THAN
            || operator.getKind() == SqlKind.GREATER_THAN_OR_EQUAL;
    RexNode near = rounded(fine, typeOf(coarse));
    if (valueOf(fine) != null) {
      // The literal lies between this value and the next.
      return builder.makeCall(
          greater ? SqlStdOperatorTable.GREATER_THAN : SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
          coarse,
          near);
    }
    return builder.makeCall(
        SqlStdOperatorTable.OR,
        builder.makeCall(
            greater ? SqlStdOperatorTable.GREATER_THAN : SqlStdOperatorTable.LESS_THAN,
            coarse,
            near),
        builder.makeCall(
            SqlStdOperatorTable.AND,
            builder.makeCall(SqlStdOperatorTable.EQUALS, coarse, near),
            builder.makeCall(operator, near, fine)));
  }

  /** Two keys that are equal to those of the other value exactly where the values are equal. */
  public List<RexNode> keys(RexNode value, RexNode other) {
    RelDataType coarse =
        typeOf(wholeDigits(typeOf(value)) > wholeDigits(typeOf(other)) ? value : other);
    // A column that is an AND would trip Calcite's rules, which expect flat conditions.
    return List.of(
        rounded(value, coarse),
        builder.makeCall(SqlStdOperatorTable.EQUALS, bounds(value, coarse)));
  }

  /** Two conditions, of which one holds, and both if the type holds the value. */
  private List<RexNode> bounds(RexNode value, RelDataType type) {
    RexNode near = rounded(value, type);
    return List.of(
        builder.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, near, value),
        builder.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, near, value));
  }

  private RexNode rounded(RexNode value, RelDataType type) {
    RelDataType target =
        builder.getTypeFactory().createTypeWithNullability(type, value.getType().isNullable());
    BigDecimal number = valueOf(value);
    return number == null || target.isNullable()
        ? builder.ensureType(target, value, false)
        : builder.makeExactLiteral(number.setScale(type.getScale(), RoundingMode.FLOOR), target);
  }

  private int wholeDigits(RexNode value) {
    BigDecimal number = valueOf(value);
    return number == null
        ? wholeDigits(typeOf(value))
        : Math.max(0, number.precision() - number.scale());
  }

  private static int wholeDigits(RelDataType type) {
    return type.getPrecision() - type.getScale();
  }

  private int scale(RexNode value) {
    BigDecimal number = valueOf(value);
    return Math.max(0, number == null ? typeOf(value).getScale() : number.scale());
  }

  private static @Nullable BigDecimal valueOf(RexNode value) {
    return value instanceof RexLiteral literal && literal.getValue() instanceof BigDecimal number
        ? number.stripTrailingZeros()
        : null;
  }
}

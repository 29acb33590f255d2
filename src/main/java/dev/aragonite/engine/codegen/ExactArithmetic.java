package dev.aragonite.engine.codegen;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** Arithmetic on whole numbers that fails if a result does not fit its type; Calcite's wraps. */
public final class ExactArithmetic extends RexShuttle {
  private static final Map<SqlOperator, SqlOperator> EXACT =
      Map.of(
          SqlStdOperatorTable.PLUS,
          calling("add"),
          SqlStdOperatorTable.MINUS,
          calling("subtract"),
          SqlStdOperatorTable.MULTIPLY,
          calling("multiply"),
          SqlStdOperatorTable.DIVIDE,
          calling("divide"),
          SqlStdOperatorTable.UNARY_MINUS,
          calling("negate"),
          SqlStdOperatorTable.ABS,
          calling("abs"),
          SqlStdOperatorTable.ROUND,
          calling("round"));

  private final RexBuilder rexBuilder;

  public ExactArithmetic(RexBuilder rexBuilder) {
    this.rexBuilder = rexBuilder;
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    SqlOperator exact = isWhole(call) ? EXACT.get(call.getOperator()) : null;
    return exact != null
            && call.getOperands().stream().allMatch(ExactArithmetic::isWhole)
            && mayOverflow(call)
        ? rexBuilder.makeCall(call.getType(), exact, call.getOperands())
        : call;
  }

  private static boolean isWhole(RexNode value) {
    return SqlTypeName.INT_TYPES.contains(value.getType().getSqlTypeName());
  }

  /** A quotient is too large only for the least number divided by -1. */
  private static boolean mayOverflow(RexCall call) {
    return !(call.isA(SqlKind.DIVIDE)
        && call.getOperands().get(1) instanceof RexLiteral divisor
        && divisor.getValue() instanceof Number number
        && number.longValue() > 0);
  }

  /** An operator that computes with a method of this class, in a long. */
  private static SqlOperator calling(String method) {
    return GeneratedCalls.strictOperator(
        "$" + method,
        (translator, call, operands) -> {
          Primitive type = primitiveOf(call.getType().getSqlTypeName());
          List<Expression> arguments = new ArrayList<>();
          operands.forEach(operand -> arguments.add(EnumUtils.convert(operand, long.class)));
          arguments.add(Expressions.constant(type.size));
          return Expressions.convert_(
              Expressions.call(ExactArithmetic.class, method, arguments), type.getPrimitiveClass());
        });
  }

  static Primitive primitiveOf(SqlTypeName type) {
    return switch (type) {
      case TINYINT -> Primitive.BYTE;
      case SMALLINT -> Primitive.SHORT;
      case INTEGER -> Primitive.INT;
      default -> Primitive.LONG;
    };
  }

  /** Called by generated code, as are those below, with the number of bits in the result's type. */
  public static long add(long left, long right, int bits) {
    long sum = left + right;
    if (wrapped(left, right, sum) || !fits(sum, bits)) {
      throw outOfRange(left + " + " + right, bits);
    }
    return sum;
  }

  public static long subtract(long left, long right, int bits) {
    long difference = left - right;
    if (((left ^ right) & (left ^ difference)) < 0 || !fits(difference, bits)) {
      throw outOfRange(left + " - " + right, bits);
    }
    return difference;
  }

  public static long multiply(long left, long right, int bits) {
    long product = left * right;
    if (Math.multiplyHigh(left, right) != product >> (Long.SIZE - 1) || !fits(product, bits)) {
      throw outOfRange(left + " * " + right, bits);
    }
    return product;
  }

  public static long divide(long left, long right, int bits) {
    return right == -1 ? negate(left, bits) : left / right;
  }

  public static long negate(long value, int bits) {
    if (value == Long.MIN_VALUE || !fits(-value, bits)) {
      throw outOfRange("The opposite of " + value, bits);
    }
    return -value;
  }

  public static long abs(long value, int bits) {
    return value < 0 ? negate(value, bits) : value;
  }

  public static long round(long value, int bits) {
    return value;
  }

  public static long round(long value, long places, int bits) {
    // Beyond this many places, each long rounds to zero.
    int scale = (int) Math.max(-Long.SIZE, Math.min(0, places));
    BigInteger rounded =
        BigDecimal.valueOf(value).setScale(scale, RoundingMode.HALF_UP).toBigInteger();
    if (rounded.bitLength() >= bits) {
      throw outOfRange(rounded.toString(), bits);
    }
    return rounded.longValue();
  }

  /** Whether the sum of two longs went past the end of their range. */
  static boolean wrapped(long left, long right, long sum) {
    return ((left ^ sum) & (right ^ sum)) < 0;
  }

  static boolean fits(long value, int bits) {
    int spare = Long.SIZE - bits;
    return (value << spare) >> spare == value;
  }

  private static ArithmeticException outOfRange(String value, int bits) {
    return new ArithmeticException(
        "%s is out of range for a whole number of %d bits; cast an operand to %s"
            .formatted(value, bits, bits == Long.SIZE ? "DECIMAL" : "BIGINT"));
  }
}

package dev.aragonite.calcite.values;

import java.math.BigDecimal;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** Arithmetic on whole numbers that fails if a result does not fit its type; Calcite's wraps. */
@Deterministic
public final class WholeNumbers {
  private WholeNumbers() {}

  public static Primitive primitiveOf(SqlTypeName type) {
    return switch (type) {
      case TINYINT -> Primitive.BYTE;
      case SMALLINT -> Primitive.SHORT;
      case INTEGER, INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH -> Primitive.INT;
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

  /** Calcite's code for these does not compile if an operand may be NULL. */
  public static long bitwise(long left, long right, SqlKind operator) {
    return switch (operator) {
      case BITAND -> left & right;
      case BITOR -> left | right;
      default -> left ^ right;
    };
  }

  /** A decimal without a fraction as a whole number. */
  public static long of(BigDecimal number, int bits) {
    if (number.toBigInteger().bitLength() >= bits) {
      throw new ArithmeticException(
          "%s is out of range for a whole number of %d bits".formatted(number, bits));
    }
    return number.longValue();
  }

  /** Whether the sum of two longs went past the end of their range. */
  public static boolean wrapped(long left, long right, long sum) {
    return ((left ^ sum) & (right ^ sum)) < 0;
  }

  public static boolean fits(long value, int bits) {
    int spare = Long.SIZE - bits;
    return (value << spare) >> spare == value;
  }

  private static ArithmeticException outOfRange(String value, int bits) {
    return new ArithmeticException(
        "%s is out of range for a whole number of %d bits; cast an operand to %s"
            .formatted(value, bits, bits == Long.SIZE ? "DECIMAL" : "BIGINT"));
  }
}

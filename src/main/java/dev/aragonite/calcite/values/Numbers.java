package dev.aragonite.calcite.values;

import dev.aragonite.calcite.compat.LaterFeatures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Functions of decimal and floating-point numbers. */
@Deterministic
public final class Numbers {
  /** No number of any type has a digit this far from its point. */
  private static final int MOST_PLACES = 1_000;

  private Numbers() {}

  /** Whether the type's values are Java's own numbers, which those of an unsigned type are not. */
  public static boolean isPlain(RelDataType type) {
    return SqlTypeUtil.isNumeric(type)
        && !LaterFeatures.UNSIGNED_TYPES.contains(type.getSqlTypeName());
  }

  public static boolean isFinite(Number number) {
    return !(number instanceof Double || number instanceof Float)
        || Double.isFinite(number.doubleValue());
  }

  /** A floating-point number counts as the shortest decimal that stands for it. */
  static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    } else if (!isFinite(number)) {
      throw new ArithmeticException(number + " is out of range for an exact type");
    }
    return number instanceof Double || number instanceof Float
        ? new BigDecimal(number.toString())
        : BigDecimal.valueOf(number.longValue());
  }

  /** A number as a value of a numeric type other than DECIMAL, which must have room for it. */
  static Number as(SqlTypeName type, Number number, RoundingMode rounding) {
    if (SqlTypeName.INT_TYPES.contains(type)) {
      Primitive primitive = WholeNumbers.primitiveOf(type);
      // The shortest decimal of a large floating-point number is another whole number.
      BigDecimal exact = isFinite(number) ? SqlFunctions.toBigDecimal(number) : decimal(number);
      return (Number)
          primitive.number(WholeNumbers.of(withScale(exact, 0, rounding), primitive.size));
    }
    Number result = type == SqlTypeName.REAL ? (Number) number.floatValue() : number.doubleValue();
    if (isFinite(number)
        && (!isFinite(result) || (result.doubleValue() == 0 && decimal(number).signum() != 0))) {
      throw new ArithmeticException(number + " is out of range for " + type);
    }
    return result;
  }

  /** Rounds without writing out the zeros of a number such as 1e-999999999. */
  static BigDecimal withScale(BigDecimal number, int scale, RoundingMode rounding) {
    long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
    if (wholeDigits > MOST_PLACES) {
      throw new ArithmeticException(number + " is out of range for an exact type");
    }
    BigDecimal near =
        wholeDigits < -2 * MOST_PLACES
            ? BigDecimal.valueOf(number.signum(), 2 * MOST_PLACES)
            : number;
    BigDecimal rounded = near.setScale(scale, rounding);
    return scale < 0 ? rounded.setScale(0) : rounded;
  }

  public static Number round(Number number, RoundingMode mode, SqlTypeName type) {
    return round(number, 0, mode, type);
  }

  public static Number round(Number number, long places, RoundingMode mode, SqlTypeName type) {
    if (!isFinite(number)) {
      return as(type, number, mode);
    }
    int scale = (int) Math.max(-MOST_PLACES, Math.min(MOST_PLACES, places));
    BigDecimal rounded = withScale(decimal(number), scale, mode);
    boolean signedZero = rounded.signum() == 0 && SqlTypeName.APPROX_TYPES.contains(type);
    return type == SqlTypeName.DECIMAL
        ? rounded
        : as(type, signedZero ? (Number) Math.copySign(0.0, number.doubleValue()) : rounded, mode);
  }

  /** At least Calcite's 16 digits, and as many more as it takes to fill the type's places. */
  public static BigDecimal divide(Number dividend, Number divisor, int scale) {
    BigDecimal left = decimal(dividend);
    BigDecimal right = decimal(divisor);
    BigDecimal quotient = left.divide(right, MathContext.DECIMAL64);
    int digits = quotient.precision() - quotient.scale() + Math.max(scale, left.scale());
    if (digits > MathContext.DECIMAL64.getPrecision()) {
      quotient = left.divide(right, new MathContext(digits));
    }
    return quotient.setScale(Math.max(quotient.scale(), Math.max(scale, 0)));
  }

  /** A result with endless digits, such as a variance, rounded as a quotient of that scale is. */
  public static BigDecimal likeQuotient(BigDecimal number, int scale) {
    int places = MathContext.DECIMAL64.getPrecision() - number.precision() + number.scale();
    return widen(number.setScale(Math.max(scale, places), RoundingMode.HALF_UP), scale);
  }

  /** A product or a quotient has more digits than its type says, and a comparison needs them. */
  public static BigDecimal widen(BigDecimal number, int scale) {
    BigDecimal shortest = number.scale() > scale ? number.stripTrailingZeros() : number;
    return shortest.setScale(Math.max(shortest.scale(), scale));
  }

  public static double logToBase(Number number) {
    return log(number, 10);
  }

  public static double logToBase(Number base, Number number) {
    return log(number, base);
  }

  /** Exact for a power of the base, which a quotient of logarithms is not. */
  public static double log(Number number, Number base) {
    double value = number.doubleValue();
    double radix = base.doubleValue();
    if (value <= 0 || radix <= 0 || radix == 1) {
      throw new IllegalArgumentException(number + " has no logarithm to the base " + base);
    }
    double power = Math.log10(value) / Math.log10(radix);
    return Math.pow(radix, Math.rint(power)) == value ? Math.rint(power) : power;
  }
}

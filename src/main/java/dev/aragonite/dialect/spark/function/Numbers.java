package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import dev.aragonite.dialect.function.Forms;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Spark's functions on numbers and their bits. */
public final class Numbers {
  private static final int BITMAP_BITS = 32_768;

  private Numbers() {}

  public static Number abs(Number value) {
    return Arithmetic.isFloating(value)
        ? (Number) Math.abs(value.doubleValue())
        : Forms.decimal(value).abs();
  }

  public static boolean isNaN(@Nullable Double value) {
    return value != null && value.isNaN();
  }

  public static double gaussian() {
    return ThreadLocalRandom.current().nextGaussian();
  }

  public static double euler() {
    return Math.E;
  }

  public static double inverse(double value) {
    return 1 / value;
  }

  public static double acosh(double value) {
    return value > 1e150
        ? StrictMath.log(2) + StrictMath.log(value)
        : value < 1 ? Double.NaN : StrictMath.log(value + Math.sqrt(value * value - 1));
  }

  public static double asinh(double value) {
    double size = Math.abs(value);
    return Math.copySign(
        size > 1e150
            ? acosh(size)
            : StrictMath.log1p(size + size * size / (1 + Math.sqrt(size * size + 1))),
        value);
  }

  public static double atanh(double value) {
    return (StrictMath.log1p(value) - StrictMath.log1p(-value)) / 2;
  }

  /** Adding zero turns a negative zero into a plain one. */
  public static double atan2(double rise, double run) {
    return Math.atan2(rise + 0.0, run + 0.0);
  }

  public static @Nullable Double ln(double value) {
    return value <= 0 ? null : StrictMath.log(value);
  }

  public static @Nullable Double log(double base, double value) {
    return base <= 0 || value <= 0 ? null : StrictMath.log(value) / StrictMath.log(base);
  }

  public static @Nullable Double log10(double value) {
    return value <= 0 ? null : StrictMath.log10(value);
  }

  public static @Nullable Double log1p(double value) {
    return value <= -1 ? null : StrictMath.log1p(value);
  }

  public static @Nullable Long factorial(int value) {
    return value < 0 || value > 20 ? null : LongMath.factorial(value);
  }

  public static @Nullable Long widthBucket(double value, double low, double high, long count) {
    if (count <= 0
        || count == Long.MAX_VALUE
        || Double.isNaN(value)
        || low == high
        || !Double.isFinite(low)
        || !Double.isFinite(high)) {
      return null;
    }
    double direction = Math.signum(high - low);
    return direction * value < direction * low
        ? 0
        : direction * value >= direction * high
            ? count + 1
            : (long) ((double) count * (value - low) / (high - low)) + 1;
  }

  /**
   * Reads digits up to the first that is none, as 64 bits; a negative base gives a signed result.
   */
  public static @Nullable String conv(String written, int from, int to) {
    String text = CharMatcher.is(' ').trimFrom(written);
    if (text.isEmpty()
        || from < 2
        || from > 36
        || Math.abs((long) to) < 2
        || Math.abs((long) to) > 36) {
      return null;
    }
    boolean negative = text.startsWith("-");
    int start = negative ? 1 : 0;
    int end = start;
    while (end < text.length()
        && text.charAt(end) < 128
        && Character.digit(text.charAt(end), from) >= 0) {
      end++;
    }
    long value = end == start ? 0 : Long.parseUnsignedLong(text, start, end, from);
    if (to > 0) {
      return Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, to)
          .toUpperCase(Locale.ROOT);
    }
    return (negative || value < 0 ? "-" : "")
        + Long.toUnsignedString(value < 0 ? -value : value, -to).toUpperCase(Locale.ROOT);
  }

  public static long and(long left, long right) {
    return left & right;
  }

  public static long or(long left, long right) {
    return left | right;
  }

  public static long xor(long left, long right) {
    return left ^ right;
  }

  public static long not(long value) {
    return ~value;
  }

  public static long shiftLeft(Number value, int bits) {
    return value instanceof Long ? value.longValue() << bits : (long) (value.intValue() << bits);
  }

  public static long shiftRight(Number value, int bits) {
    return value instanceof Long ? value.longValue() >> bits : (long) (value.intValue() >> bits);
  }

  public static long shiftRightUnsigned(Number value, int bits) {
    return value instanceof Long ? value.longValue() >>> bits : (long) (value.intValue() >>> bits);
  }

  public static int bitCount(Object value) {
    return value instanceof Number number
        ? Long.bitCount(number.longValue())
        : value.equals(true) ? 1 : 0;
  }

  public static long bit(Number value, int position) {
    checkArgument(
        position >= 0 && position < widthOf(value),
        "A number of %s bits has none at %s",
        widthOf(value),
        position);
    return (value.longValue() >> position) & 1;
  }

  private static int widthOf(Number value) {
    return value instanceof Byte
        ? Byte.SIZE
        : value instanceof Short ? Short.SIZE : value instanceof Integer ? Integer.SIZE : Long.SIZE;
  }

  public static long bitmapBucket(long value) {
    return value > 0 ? 1 + (value - 1) / BITMAP_BITS : value / BITMAP_BITS;
  }

  public static long bitmapPosition(long value) {
    return (value > 0 ? value - 1 : -value) % BITMAP_BITS;
  }
}

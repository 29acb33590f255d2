package dev.aragonite.dialect.spark.function;

import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Intervals, which are held as months or as milliseconds. */
public final class Intervals {
  private static final Pattern LITERAL =
      Pattern.compile("(?i)INTERVAL\\s+([+-]?)'(.*)'\\s+(\\w+(?:\\s+TO\\s+\\w+)?)");

  private Intervals() {}

  static List<TimeUnit> unitsOf(ValueType type) {
    return List.of(TimeUnit.values())
        .subList(type.name().getStartUnit().ordinal(), type.name().getEndUnit().ordinal() + 1);
  }

  /** Such as {@code DAY TO SECOND}. */
  static String units(ValueType type) {
    return type.name().name().substring("INTERVAL_".length()).replace("_", " TO ");
  }

  public static long ofMonths(long years, long months) {
    return years * 12 + months;
  }

  public static long ofTime(long days, long hours, long minutes, BigDecimal seconds) {
    return millis(
        seconds
            .add(BigDecimal.valueOf(((days * 24 + hours) * 60 + minutes) * 60))
            .movePointRight(3));
  }

  /** Spark rounds to a microsecond, and counts those in a long. */
  static long millis(BigDecimal exact) {
    long micros = exact.movePointRight(3).setScale(0, RoundingMode.HALF_UP).longValueExact();
    if (micros % 1000 != 0) {
      throw Forms.finerThanMillis();
    }
    return micros / 1000;
  }

  /** A number of months or milliseconds, rounded as an interval of the type is. */
  static long rounded(BigDecimal amount, ValueType type) {
    return type.kind() == Kind.YM
        ? amount.setScale(0, RoundingMode.HALF_UP).intValueExact()
        : millis(amount);
  }

  public static long multiply(Invocation call, BigDecimal interval, Number factor) {
    return rounded(interval.multiply(Forms.decimal(factor)), call.result());
  }

  public static long divide(Invocation call, BigDecimal interval, Number divisor) {
    Arithmetic.checkDivisor(divisor);
    return Double.isInfinite(divisor.doubleValue())
        ? 0
        : rounded(interval.divide(Forms.decimal(divisor), MathContext.DECIMAL128), call.result());
  }

  /** Without what is less than the type's last unit, unless that is the second. */
  static long truncated(long amount, ValueType type) {
    TimeUnit last = type.name().getEndUnit();
    return last == TimeUnit.SECOND ? amount : amount - amount % last.multiplier.longValue();
  }

  static BigDecimal toCount(BigDecimal amount, ValueType type) {
    return amount.divide(type.name().getEndUnit().multiplier, MathContext.DECIMAL128);
  }

  static long fromCount(BigDecimal count, ValueType type) {
    TimeUnit unit = type.name().getEndUnit();
    BigDecimal whole =
        unit == TimeUnit.SECOND
            ? count
            : count.setScale(0, unit == TimeUnit.MONTH ? RoundingMode.HALF_UP : RoundingMode.DOWN);
    return rounded(whole.multiply(unit.multiplier), type);
  }

  private static String before(TimeUnit unit) {
    return unit == TimeUnit.MONTH ? "-" : unit == TimeUnit.HOUR ? " " : ":";
  }

  static String text(BigDecimal amount, ValueType type) {
    StringBuilder text = new StringBuilder(amount.signum() < 0 ? "-" : "");
    BigDecimal rest = amount.abs();
    List<TimeUnit> units = unitsOf(type);
    for (TimeUnit unit : units) {
      BigDecimal count =
          unit == TimeUnit.SECOND
              ? rest.movePointLeft(3)
              : rest.divideToIntegralValue(unit.multiplier);
      rest = rest.remainder(unit.multiplier);
      text.append(unit == units.get(0) ? "" : before(unit))
          .append(unit.compareTo(TimeUnit.DAY) > 0 && count.doubleValue() < 10 ? "0" : "")
          .append(count.stripTrailingZeros().toPlainString());
    }
    return "INTERVAL '" + text + "' " + units(type);
  }

  /**
   * Reads a literal as {@link #text} writes it, or just what is in its quotes; null for neither.
   */
  static @Nullable Long read(String written, ValueType type) {
    Matcher literal = LITERAL.matcher(written);
    boolean whole = literal.matches();
    String units =
        whole ? literal.group(3).toUpperCase(Locale.ROOT).replaceAll("\\s+TO\\s+", "_") : "";
    ValueType own = whole ? ValueType.of(SqlTypeName.valueOf("INTERVAL_" + units)) : type;
    List<TimeUnit> fields = unitsOf(own);
    StringBuilder shape = new StringBuilder("([+-]?)");
    fields.forEach(
        unit ->
            shape
                .append(unit == fields.get(0) ? "" : before(unit))
                .append(unit == TimeUnit.SECOND ? "(\\d+(?:\\.\\d{1,9})?)" : "(\\d+)"));
    Matcher parts = Pattern.compile(shape.toString()).matcher(whole ? literal.group(2) : written);
    if (own.name() != type.name() || !parts.matches()) {
      return null;
    }
    BigDecimal amount = BigDecimal.ZERO;
    for (int i = 0; i < fields.size(); i++) {
      BigDecimal part = new BigDecimal(parts.group(i + 2)).multiply(fields.get(i).multiplier);
      if (i > 0 && part.compareTo(fields.get(i - 1).multiplier) >= 0) {
        return null;
      }
      amount = amount.add(part);
    }
    boolean negative = parts.group(1).equals("-") != (whole && literal.group(1).equals("-"));
    return truncated(rounded(negative ? amount.negate() : amount, type), type);
  }
}

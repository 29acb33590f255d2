package dev.aragonite.dialect.postgresql;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.expression.OpaqueType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;

/** Computes the casts that Calcite would compute otherwise than PostgreSQL. */
public final class Output {
  private static final int DOUBLE_DIGITS = 15;
  private static final int FLOAT_DIGITS = 6;

  private Output() {}

  /** Whether {@link #convert} has the cast. */
  static boolean converts(RelDataType source, RelDataType target) {
    Kind from = Kind.of(source);
    Kind to = Kind.of(target);
    if (to == Kind.STRING) {
      // The scale of such a numeric is not the one that PostgreSQL would print.
      return from == Kind.DECIMAL
          ? source.getPrecision() < PostgresTypeSystem.MOST_DIGITS
          : isPlain(from) || isEnum(source);
    }
    return isPlain(from) && isPlain(to);
  }

  /** Whether the type is an enum, whose values are held as their labels. */
  static boolean isEnum(RelDataType type) {
    return type instanceof OpaqueType opaque && opaque.labels() != null;
  }

  private static boolean isPlain(Kind kind) {
    return kind.compareTo(Kind.TIMESTAMP) <= 0 && kind != Kind.BINARY;
  }

  /** A constant of an enum, which has been checked against its labels. */
  public static Object label(Object value) {
    return value;
  }

  /** The value as the type of the call's result. */
  public static Object convert(Invocation call, Object value) {
    Kind from = call.operand(0).kind();
    Kind to = call.result().kind();
    if (to == Kind.STRING) {
      return text(value, call.operand(0));
    } else if (from == Kind.STRING) {
      return fitted(call, parsed(value.toString(), to));
    } else if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    } else if (to == Kind.BOOLEAN) {
      return ((Number) value).longValue() != 0;
    } else if (to == Kind.TIME) {
      return Forms.timestamp(value).toLocalTime();
    }
    double number = ((Number) value).doubleValue();
    if (to == Kind.FLOAT) {
      float near = (float) number;
      checkArgument(
          Float.isFinite(near) == Double.isFinite(number) && (near == 0) == (number == 0),
          "%s is out of range for real",
          number);
      return near;
    }
    return to.isIntegral()
        ? (Object) Math.rint(number)
        : fitted(
            call,
            new BigDecimal(
                number,
                new MathContext(
                    from == Kind.FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS, RoundingMode.HALF_EVEN)));
  }

  private static Object fitted(Invocation call, Object value) {
    return value instanceof BigDecimal number
            && call.result().scale() == PostgresTypeSystem.FREE_SCALE
        ? Numbers.held(number)
        : value;
  }

  private static Object parsed(String text, Kind kind) {
    Object value = Input.read(text, kind);
    if (value == null) {
      throw new IllegalArgumentException(
          "'" + text + "' is not read as a value of type " + kind.name().toLowerCase(Locale.ROOT));
    }
    return value instanceof DateString date
        ? (Object) date.getDaysSinceEpoch()
        : value instanceof TimeString time
            ? (Object) time.getMillisOfDay()
            : value instanceof TimestampString timestamp
                ? (Object) timestamp.getMillisSinceEpoch()
                : value;
  }

  static String text(Object value, ValueType type) {
    return switch (type.kind()) {
      case STRING ->
          type.name() == SqlTypeName.CHAR
              ? CharMatcher.is(' ').trimTrailingFrom(value.toString())
              : value.toString();
      case DECIMAL ->
          Forms.decimal(value).setScale(type.scale(), RoundingMode.HALF_UP).toPlainString();
      case FLOAT -> shortest(((Number) value).floatValue(), true);
      case DOUBLE -> shortest(((Number) value).doubleValue(), false);
      case DATE -> Forms.date(value).toString();
      case TIME -> Forms.time(value).format(DateTimeFormatter.ISO_LOCAL_TIME);
      case TIMESTAMP ->
          Forms.timestamp(value).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace('T', ' ');
      default -> value.toString();
    };
  }

  /** The fewest digits that read back as the number. */
  private static String shortest(double number, boolean single) {
    if (!Double.isFinite(number) || number == 0) {
      return Double.toString(number).replace(".0", "");
    }
    BigDecimal digits;
    int count = 0;
    do {
      digits = new BigDecimal(number, new MathContext(++count, RoundingMode.HALF_EVEN));
    } while ((single ? digits.floatValue() : digits.doubleValue()) != number);
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent >= -4 && exponent < (single ? FLOAT_DIGITS : DOUBLE_DIGITS)
        ? digits.toPlainString()
        : String.format(
            Locale.ROOT,
            "%se%+03d",
            digits.movePointLeft(exponent).stripTrailingZeros().toPlainString(),
            exponent);
  }
}

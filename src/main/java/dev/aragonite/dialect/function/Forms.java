package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.runtime.JavaForms;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.tree.Primitive;
import org.jspecify.annotations.Nullable;

/** Converts between the forms that Calcite's runtime keeps values in and those that methods use. */
public final class Forms {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private Forms() {}

  public static LocalDate date(Object days) {
    return LocalDate.ofEpochDay(((Number) days).longValue());
  }

  public static LocalTime time(Object millis) {
    return LocalTime.ofNanoOfDay(((Number) millis).longValue() * NANOS_PER_MILLI);
  }

  public static LocalDateTime timestamp(Object millis) {
    return millis instanceof LocalDateTime exact
        ? exact
        : LocalDateTime.ofInstant(
            Instant.ofEpochMilli(((Number) millis).longValue()), ZoneOffset.UTC);
  }

  /** A floating-point number gives the digits that it is printed with. */
  public static BigDecimal decimal(Object number) {
    return number instanceof BigDecimal exact
        ? exact
        : number instanceof Double || number instanceof Float
            ? BigDecimal.valueOf(((Number) number).doubleValue())
            : BigDecimal.valueOf(((Number) number).longValue());
  }

  public static List<?> fields(Object struct) {
    return Arrays.asList(requireNonNull(JavaForms.fields(struct)));
  }

  /** The value as a parameter of that class takes it. Bytes are a string's characters, one each. */
  static Object as(Class<?> wanted, Object value) {
    if (wanted.isInstance(value)) {
      return value;
    } else if (wanted.isPrimitive() || Primitive.isBox(wanted)) {
      return value instanceof Number number
          ? requireNonNull(Primitive.ofBoxOr(wanted)).number(number)
          : value;
    } else if (value instanceof ByteString bytes) {
      return wanted == byte[].class
          ? bytes.getBytes()
          : new String(bytes.getBytes(), StandardCharsets.ISO_8859_1);
    }
    return wanted == BigDecimal.class
        ? decimal(value)
        : wanted == LocalDate.class
            ? date(value)
            : wanted == LocalDateTime.class
                ? timestamp(value)
                : wanted == LocalTime.class
                    ? time(value)
                    : wanted == byte[].class
                        ? value.toString().getBytes(StandardCharsets.UTF_8)
                        : value;
  }

  /** A method's result as a value of the type. It is an error if it is out of the type's range. */
  public static @Nullable Object stored(@Nullable Object value, ValueType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case TINYINT -> (byte) whole(value, Byte.MAX_VALUE, type);
      case SMALLINT -> (short) whole(value, Short.MAX_VALUE, type);
      case INT, YM -> (int) whole(value, Integer.MAX_VALUE, type);
      case BIGINT, DT -> whole(value, Long.MAX_VALUE, type);
      case FLOAT -> ((Number) value).floatValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL -> fitted(decimal(value), type);
      case STRING -> value.toString();
      case BINARY ->
          value instanceof String text
              ? new ByteString(text.getBytes(StandardCharsets.ISO_8859_1))
              : value instanceof byte[] bytes ? new ByteString(bytes) : value;
      case DATE ->
          value instanceof LocalDate date ? (Object) Math.toIntExact(date.toEpochDay()) : value;
      case TIME ->
          value instanceof LocalTime time
              ? (Object) (time.toSecondOfDay() * 1000 + millis(time))
              : value;
      case TIMESTAMP ->
          value instanceof LocalDateTime time
              ? (Object)
                  (Math.multiplyExact(time.toEpochSecond(ZoneOffset.UTC), 1_000_000) / 1000
                      + millis(time))
              : value;
      default -> value;
    };
  }

  private static int millis(TemporalAccessor time) {
    int nanos = time.get(ChronoField.NANO_OF_SECOND);
    if (nanos % NANOS_PER_MILLI != 0) {
      throw finerThanMillis();
    }
    return nanos / NANOS_PER_MILLI;
  }

  /** Calcite's runtime counts milliseconds, and to cut a value would be to give a wrong one. */
  public static AnalysisException finerThanMillis() {
    return ErrorClass.UNSUPPORTED_FEATURE
        .at(Origin.NONE, "A time with a fraction of a millisecond")
        .toException();
  }

  /** Cuts off any fraction. */
  private static long whole(Object value, long most, ValueType type) {
    boolean fits = true;
    if (value instanceof BigDecimal exact) {
      fits =
          exact.precision() - exact.scale() <= 19 && exact.toBigInteger().bitLength() < Long.SIZE;
    } else if (value instanceof Double || value instanceof Float) {
      fits = Math.abs(((Number) value).doubleValue()) <= 0x1p63;
    }
    long whole = fits ? ((Number) value).longValue() : 0;
    if (!fits || whole > most || whole < -most - 1) {
      throw new ArithmeticException(value + " is out of range for " + type.name().getSpaceName());
    }
    return whole;
  }

  private static BigDecimal fitted(BigDecimal value, ValueType type) {
    // Tested before rounding too, which takes long where the exponent is huge.
    long digits = (long) value.precision() - value.scale();
    boolean vanishes = value.signum() == 0 || digits < -type.scale();
    if (vanishes || digits <= type.precision()) {
      BigDecimal rounded =
          (vanishes ? BigDecimal.ZERO : value).setScale(type.scale(), RoundingMode.HALF_UP);
      if (rounded.precision() <= type.precision()) {
        return rounded;
      }
    }
    throw new ArithmeticException(
        value + " is out of range for DECIMAL(" + type.precision() + ", " + type.scale() + ")");
  }
}

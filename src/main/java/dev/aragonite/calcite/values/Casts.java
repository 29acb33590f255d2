package dev.aragonite.calcite.values;

import static org.apache.calcite.sql.fun.SqlLibraryOperators.CHAR;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.DATE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TIME;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TIMESTAMP;

import dev.aragonite.calcite.typing.LosslessTypeSystem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.util.UUID;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The casts that Calcite's runtime gets wrong. */
@Deterministic
public final class Casts {
  /** The milliseconds in the last place of a time, for each precision. */
  private static final int[] LAST_PLACE = {1000, 100, 10, 1};

  private Casts() {}

  public static boolean isOurs(RelDataType source, RelDataType target) {
    SqlTypeName from = source.getSqlTypeName();
    SqlTypeName to = target.getSqlTypeName();
    boolean text = SqlTypeUtil.isCharacter(source);
    boolean number = Numbers.isPlain(source);
    boolean interval = SqlTypeUtil.isInterval(source);
    boolean time = from == SqlTypeName.TIME || from == SqlTypeName.TIMESTAMP;
    boolean narrows =
        SqlTypeUtil.comparePrecision(source.getPrecision(), target.getPrecision()) > 0;
    if (SqlTypeUtil.isInterval(target)) {
      return text
          || number
          || (interval && step(to, target.getScale()) > step(from, source.getScale()));
    } else if (Numbers.isPlain(target)) {
      boolean exact = SqlTypeUtil.isExactNumeric(target);
      return text
          || interval
          || (SqlTypeUtil.isApproximateNumeric(source)
              && (exact || (to == SqlTypeName.REAL && from != to)))
          || (from == SqlTypeName.DECIMAL && exact && to != from);
    }
    return switch (to) {
      case CHAR ->
          text ? from != to || source.getPrecision() != target.getPrecision() : isWritten(from);
      case VARCHAR -> text ? narrows : isWritten(from);
      case TIME -> text || (time && (narrows || from != to));
      case TIMESTAMP -> text || (from == to && narrows);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> from == to && narrows;
      case DATE, UUID -> text;
      case BOOLEAN -> number;
      default -> false;
    };
  }

  /** With our types, half of a floating-point number goes to the even whole one, as in IEEE 754. */
  public static RoundingMode rounding(
      RelDataType source, RelDataType target, RelDataTypeFactory types) {
    return SqlTypeUtil.isApproximateNumeric(source)
            && SqlTypeUtil.isIntType(target)
            && LosslessTypeSystem.isOf(types)
        ? RoundingMode.HALF_EVEN
        : types.getTypeSystem().roundingMode();
  }

  private static boolean isWritten(SqlTypeName type) {
    return hasSeconds(type)
        || SqlTypeName.APPROX_TYPES.contains(type)
        || type == SqlTypeName.DECIMAL
        || type == SqlTypeName.UUID
        || type == SqlTypeName.TIME
        || type == SqlTypeName.TIMESTAMP;
  }

  static boolean isLocalDatetime(SqlTypeName type) {
    return type == SqlTypeName.DATE || type == SqlTypeName.TIME || type == SqlTypeName.TIMESTAMP;
  }

  public static @Nullable Object tryCast(
      Object value,
      SqlTypeName from,
      int fromPlaces,
      SqlTypeName to,
      int precision,
      int scale,
      RoundingMode rounding) {
    try {
      return cast(value, from, fromPlaces, to, precision, scale, rounding);
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      return null;
    }
  }

  public static Object cast(
      Object value,
      SqlTypeName from,
      int fromPlaces,
      SqlTypeName to,
      int precision,
      int scale,
      RoundingMode rounding) {
    if (to == SqlTypeName.CHAR || to == SqlTypeName.VARCHAR) {
      String text = text(value, from, fromPlaces);
      return to == SqlTypeName.CHAR && precision >= 0
          ? Texts.pad(text, precision, false)
          : Texts.left(text, precision < 0 ? text.length() : precision);
    }
    boolean isText = SqlTypeName.CHAR_TYPES.contains(from);
    if (to == SqlTypeName.UUID) {
      return TextValues.uuid(value.toString());
    } else if (SqlTypeName.INTERVAL_TYPES.contains(to)) {
      BigDecimal count =
          isText
              ? TextValues.interval(value.toString(), to)
              : Numbers.decimal((Number) value)
                  .multiply(SqlTypeName.INTERVAL_TYPES.contains(from) ? BigDecimal.ONE : unit(to));
      long amount = Datetimes.amount(count, to);
      long cut = amount - amount % step(to, scale);
      return to.isYearMonth() ? (Object) (int) cut : (Object) cut;
    }
    Number number = isText ? TextValues.read(value.toString(), to, precision) : (Number) value;
    if (SqlTypeName.INTERVAL_TYPES.contains(from)) {
      number = Numbers.decimal(number).divide(unit(from), MathContext.DECIMAL128);
    }
    return switch (to) {
      case BOOLEAN -> number.doubleValue() != 0;
      case DATE -> number.intValue();
      case TIME -> {
        // The last moments of a day have no later time to go to.
        long clock = Math.floorMod(number.longValue(), DateTimeUtils.MILLIS_PER_DAY);
        long rounded = rounded(clock, precision, rounding);
        yield (int) (rounded < DateTimeUtils.MILLIS_PER_DAY ? rounded : cut(clock, precision));
      }
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          Datetimes.inRange(rounded(number.longValue(), precision, rounding), to);
      case DECIMAL -> decimal(Numbers.decimal(number), precision, scale, rounding);
      default -> Numbers.as(to, number, rounding);
    };
  }

  /** The months or milliseconds in the last field of an interval. */
  static BigDecimal unit(SqlTypeName interval) {
    return interval.getEndUnit().multiplier;
  }

  /** The least amount that an interval type can tell. */
  private static long step(SqlTypeName interval, int places) {
    return hasSeconds(interval)
        ? lastPlace(places < 0 ? Integer.MAX_VALUE : places)
        : unit(interval).longValue();
  }

  private static int lastPlace(int precision) {
    return LAST_PLACE[Math.max(0, Math.min(precision, LAST_PLACE.length - 1))];
  }

  private static long rounded(long time, int precision, RoundingMode rounding) {
    return cut(
        rounding == RoundingMode.HALF_UP ? time + lastPlace(precision) / 2 : time, precision);
  }

  private static long cut(Number time, int precision) {
    return time.longValue() - Math.floorMod(time.longValue(), lastPlace(precision));
  }

  private static BigDecimal decimal(
      BigDecimal number, int precision, int scale, RoundingMode rounding) {
    BigDecimal rounded = Numbers.withScale(number, scale, rounding);
    if (rounded.signum() != 0 && rounded.precision() - rounded.scale() > precision - scale) {
      throw new ArithmeticException(
          "%s is out of range for DECIMAL(%d, %d)".formatted(number, precision, scale));
    }
    return rounded;
  }

  /** Whether the type is an interval whose last field is the second. */
  public static boolean hasSeconds(SqlTypeName type) {
    return SqlTypeName.DAY_INTERVAL_TYPES.contains(type) && type.getEndUnit() == TimeUnit.SECOND;
  }

  /** Avatica writes zeros for a fraction of more than three places. */
  public static String intervalText(long amount, SqlTypeName type, int places) {
    TimeUnit start = type.getStartUnit();
    TimeUnitRange fields =
        TimeUnitRange.of(start, start == TimeUnit.SECOND ? null : TimeUnit.SECOND);
    return DateTimeUtils.intervalDayTimeToString(amount, fields, Math.min(places, 3))
        + "0".repeat(Math.max(0, places - 3));
  }

  private static String text(Object value, SqlTypeName type, int precision) {
    if (hasSeconds(type)) {
      return intervalText(((Number) value).longValue(), type, precision);
    } else if (SqlTypeName.APPROX_TYPES.contains(type) && ((Number) value).doubleValue() == 0) {
      // Calcite's spelling, but with the sign that it drops.
      return value.toString().replace(".", "E");
    } else if (type != SqlTypeName.TIME && type != SqlTypeName.TIMESTAMP) {
      return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }
    // A sum with an interval can have more places than its type says. A type finer than a
    // millisecond shows only those that the value has.
    Number time = (Number) value;
    int places = cut(time, 0) == time.longValue() || precision > 3 ? 0 : Math.max(precision, 0);
    while (cut(time, places) != time.longValue()) {
      places++;
    }
    return type == SqlTypeName.TIME
        ? DateTimeUtils.unixTimeToString(time.intValue(), places)
        : DateTimeUtils.unixTimestampToString(time.longValue(), places);
  }
}

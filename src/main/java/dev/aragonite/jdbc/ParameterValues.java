package dev.aragonite.jdbc;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.UUID;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/**
 * Fits the value given for a parameter to the parameter's type. Generated code takes the value on
 * trust: it would read a date's days as a timestamp's milliseconds, or cut a long to an int.
 */
final class ParameterValues {
  private ParameterValues() {}

  /** The value in the runtime's form; a value that the type cannot hold is an error. */
  static @Nullable Object fit(TypedValue given, RelDataTypeField parameter) {
    Object value = given.toLocal();
    if (value == null) {
      return null;
    }
    try {
      return convert(meaning(given.type, value), value, parameter.getType().getSqlTypeName());
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      // The value stays out of the message: it may be a secret.
      throw ErrorClass.PARAMETER_MISMATCH
          .at(Origin.NONE, parameter.getIndex() + 1, parameter.getType())
          .toException();
    }
  }

  /** Avatica holds dates and times as bare numbers. */
  private static Object meaning(ColumnMetaData.Rep form, Object value) {
    if (!(value instanceof Number number)) {
      return value;
    }
    return switch (form) {
      case JAVA_SQL_DATE -> LocalDate.ofEpochDay(number.longValue());
      case JAVA_SQL_TIME -> LocalTime.MIDNIGHT.plus(Duration.ofMillis(number.longValue()));
      case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
          LocalDateTime.ofInstant(Instant.ofEpochMilli(number.longValue()), ZoneOffset.UTC);
      default -> value;
    };
  }

  private static Object convert(Object value, Object unconverted, SqlTypeName type) {
    return switch (type) {
      case TINYINT -> exact(value).byteValueExact();
      case SMALLINT -> exact(value).shortValueExact();
      case INTEGER -> exact(value).intValueExact();
      case BIGINT -> exact(value).longValueExact();
      case DECIMAL -> exact(value);
      case REAL, FLOAT, DOUBLE -> value instanceof Number ? value : exact(value);
      case CHAR, VARCHAR -> text(value);
      case BOOLEAN -> truth(value);
      case DATE -> value instanceof Number ? value : days(dateTime(value));
      case TIME -> value instanceof Number ? value : time(value).get(ChronoField.MILLI_OF_DAY);
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          value instanceof Number
              ? value
              : dateTime(value).toInstant(ZoneOffset.UTC).toEpochMilli();
      default -> unconverted;
    };
  }

  private static BigDecimal exact(Object value) {
    return value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString().strip());
  }

  private static String text(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof LocalDateTime dateTime) {
      return TimestampString.fromMillisSinceEpoch(dateTime.toInstant(ZoneOffset.UTC).toEpochMilli())
          .toString();
    } else if (value instanceof LocalTime time) {
      return TimeString.fromMillisOfDay(time.get(ChronoField.MILLI_OF_DAY)).toString();
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    } else if (value instanceof String
        || value instanceof Character
        || value instanceof Number
        || value instanceof LocalDate
        || value instanceof UUID) {
      return value.toString();
    }
    throw new IllegalArgumentException();
  }

  private static boolean truth(Object value) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static LocalDateTime dateTime(Object value) {
    if (value instanceof LocalDateTime dateTime) {
      return dateTime;
    }
    String text = value.toString().strip().replace(' ', 'T');
    return text.contains("T") ? LocalDateTime.parse(text) : LocalDate.parse(text).atStartOfDay();
  }

  private static int days(LocalDateTime dateTime) {
    if (!dateTime.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new IllegalArgumentException();
    }
    return Math.toIntExact(dateTime.toLocalDate().toEpochDay());
  }

  private static LocalTime time(Object value) {
    return value instanceof LocalDateTime dateTime
        ? dateTime.toLocalTime()
        : LocalTime.parse(value.toString().strip());
  }
}

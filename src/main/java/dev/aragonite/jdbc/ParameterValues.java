package dev.aragonite.jdbc;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/**
 * Fits the value given for a parameter to the parameter's type. Generated code takes the value on
 * trust: it would read a date's days as a timestamp's milliseconds, or cut a long to an int.
 */
final class ParameterValues {
  private static final int MICROSECONDS = 6;

  /** What {@code setTimestamp} was given: a time on the clock of its calendar, and an instant. */
  private record Stamp(OffsetDateTime time) {}

  private ParameterValues() {}

  /** A timestamp as a parameter's value. Avatica would drop all but its milliseconds. */
  static Object stamp(Timestamp value, Calendar calendar) {
    long clock = DateTimeUtils.sqlTimestampToUnixTimestamp(value, calendar);
    int offset = calendar.getTimeZone().getOffset(value.getTime()) / 1000;
    return new Stamp(
        LocalDateTime.ofEpochSecond(Math.floorDiv(clock, 1000), value.getNanos(), ZoneOffset.UTC)
            .atOffset(ZoneOffset.ofTotalSeconds(offset)));
  }

  /**
   * The value in the parameter's type, with dates and times as {@code java.time} has them. A value
   * that the type cannot hold is an error.
   */
  static @Nullable Object fit(TypedValue given, RelDataTypeField parameter, TimeZone zone) {
    RelDataType type = parameter.getType();
    return given.value == null
        ? null
        : convert(given, type.getSqlTypeName(), zone, parameter.getIndex() + 1, type);
  }

  /**
   * The type that a number or a timestamp brings with it, if its parameter's is too narrow for it;
   * else null.
   */
  static @Nullable RelDataType widerType(
      TypedValue given, RelDataType type, RelDataTypeFactory types) {
    Object value =
        given.value == null ? null : meaning(given.type, given.toLocal(), DateTimeUtils.UTC_ZONE);
    if (SqlTypeUtil.isDate(type)) {
      return (value instanceof LocalDateTime || value instanceof OffsetDateTime)
              && ((Temporal) value).getLong(ChronoField.NANO_OF_DAY) != 0
          ? types.createSqlType(SqlTypeName.TIMESTAMP, MICROSECONDS)
          : null;
    } else if (!SqlTypeName.INT_TYPES.contains(type.getSqlTypeName())
        || !(value instanceof Number)) {
      return null;
    }
    try {
      convert(value, value, type.getSqlTypeName());
      return null;
    } catch (ArithmeticException | NumberFormatException e) {
      if (value instanceof BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        int digits = Math.max(number.precision() - number.scale(), 0) + scale;
        return digits > types.getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL)
            ? null
            : types.createSqlType(SqlTypeName.DECIMAL, digits, scale);
      }
      return types.createSqlType(
          value instanceof Double || value instanceof Float
              ? SqlTypeName.DOUBLE
              : SqlTypeName.BIGINT);
    }
  }

  /** A fitted value in the runtime's form. */
  static @Nullable Object forRuntime(@Nullable Object value, RelDataTypeField parameter) {
    if (!SqlTypeUtil.isDatetime(parameter.getType())) {
      return value;
    } else if (value instanceof LocalDate date) {
      return Math.toIntExact(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      return time.get(ChronoField.MILLI_OF_DAY);
    } else if (value instanceof LocalDateTime dateTime) {
      return dateTime.toInstant(ZoneOffset.UTC).toEpochMilli();
    }
    return value instanceof OffsetDateTime instant ? instant.toInstant().toEpochMilli() : value;
  }

  /** The type of a number, a text, a truth value or a time that a JDBC code stands for. */
  static @Nullable SqlTypeName scalarType(int jdbcType) {
    return switch (jdbcType) {
      case Types.BIT, Types.BOOLEAN -> SqlTypeName.BOOLEAN;
      case Types.NUMERIC, Types.DECIMAL -> SqlTypeName.DECIMAL;
      case Types.CHAR,
          Types.NCHAR,
          Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR ->
          SqlTypeName.VARCHAR;
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE,
          Types.DATE,
          Types.TIME,
          Types.TIMESTAMP ->
          SqlTypeName.getNameForJdbcType(jdbcType);
      default -> null;
    };
  }

  /** A JDBC value as one of a {@link #scalarType}; a value that would change is an error. */
  static Object as(SqlTypeName type, Object value, Calendar calendar, int position) {
    Object given = value;
    if (SqlTypeName.DATETIME_TYPES.contains(type) && value instanceof Number millis) {
      given = new Timestamp(millis.longValue());
    } else if (SqlTypeName.NUMERIC_TYPES.contains(type) && value instanceof Boolean truth) {
      given = truth ? 1 : 0;
    }
    TypedValue typed =
        TypedValue.ofJdbc(
            given instanceof Timestamp time ? stamp(time, calendar) : given, calendar);
    Object converted = convert(typed, type, calendar.getTimeZone(), position, type);
    // A timestamp keeps its instant, in case the parameter is one.
    return type == SqlTypeName.TIMESTAMP ? given : converted;
  }

  private static Object convert(
      TypedValue given, SqlTypeName type, TimeZone zone, int position, Object typeName) {
    Object local = given.toLocal();
    try {
      Object value = meaning(given.type, local, zone);
      if (type != SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
        return convert(
            value instanceof OffsetDateTime time ? time.toLocalDateTime() : value, local, type);
      } else if (value instanceof Number millis) {
        return Instant.ofEpochMilli(exact(millis).longValueExact()).atOffset(ZoneOffset.UTC);
      }
      return value instanceof OffsetDateTime
          ? value
          : dateTime(value).atZone(zone.toZoneId()).toOffsetDateTime();
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      // The value stays out of the message: it may be a secret.
      throw ErrorClass.PARAMETER_MISMATCH.at(Origin.NONE, position, typeName).toException();
    }
  }

  /** Avatica holds dates and times as bare numbers. An instant gets the connection's clock. */
  private static Object meaning(ColumnMetaData.Rep form, Object value, TimeZone zone) {
    if (value instanceof Stamp stamp) {
      return stamp.time();
    } else if (value instanceof Temporal time && time.isSupported(ChronoField.INSTANT_SECONDS)) {
      return OffsetDateTime.ofInstant(Instant.from(time), zone.toZoneId());
    }
    if (!(value instanceof Number number)) {
      return value;
    }
    return switch (form) {
      case JAVA_SQL_DATE -> LocalDate.ofEpochDay(number.longValue());
      case JAVA_SQL_TIME -> clock(number).toLocalTime();
      case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE -> clock(number);
      default -> value;
    };
  }

  private static LocalDateTime clock(Number millis) {
    return LocalDateTime.ofInstant(
        Instant.ofEpochMilli(exact(millis).longValueExact()), ZoneOffset.UTC);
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
      case DATE ->
          value instanceof Number
              ? LocalDate.ofEpochDay(exact(value).intValueExact())
              : date(dateTime(value));
      case TIME -> time(value instanceof Number millis ? clock(millis) : value);
      case TIMESTAMP -> value instanceof Number millis ? clock(millis) : dateTime(value);
      default ->
          unconverted instanceof Stamp
              ? dateTime(value).toInstant(ZoneOffset.UTC).toEpochMilli()
              : unconverted;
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
          .withNanos(dateTime.get(ChronoField.NANO_OF_SECOND))
          .toString();
    } else if (value instanceof LocalTime time) {
      return TimeString.fromMillisOfDay(time.get(ChronoField.MILLI_OF_DAY))
          .withNanos(time.get(ChronoField.NANO_OF_SECOND))
          .toString();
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

  private static LocalDate date(LocalDateTime dateTime) {
    if (!dateTime.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new IllegalArgumentException();
    }
    return dateTime.toLocalDate();
  }

  private static LocalTime time(Object value) {
    return value instanceof LocalDateTime dateTime
        ? dateTime.toLocalTime()
        : LocalTime.parse(value.toString().strip());
  }
}

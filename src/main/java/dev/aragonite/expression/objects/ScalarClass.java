package dev.aragonite.expression.objects;

import com.google.common.collect.Maps;
import dev.aragonite.expression.Types;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The Java classes that stand for SQL's scalar types, and their conversion to and from the
 * runtime's values.
 */
public enum ScalarClass {
  BOOLEAN(Boolean.class, SqlTypeName.BOOLEAN),
  BYTE(Byte.class, SqlTypeName.TINYINT),
  SHORT(Short.class, SqlTypeName.SMALLINT),
  INTEGER(Integer.class, SqlTypeName.INTEGER),
  LONG(Long.class, SqlTypeName.BIGINT),
  FLOAT(Float.class, SqlTypeName.REAL),
  DOUBLE(Double.class, SqlTypeName.DOUBLE),
  DECIMAL(BigDecimal.class, SqlTypeName.DECIMAL),
  STRING(String.class, SqlTypeName.VARCHAR),
  BYTES(byte[].class, SqlTypeName.VARBINARY),
  DATE(LocalDate.class, SqlTypeName.DATE),
  TIME(LocalTime.class, SqlTypeName.TIME),
  TIMESTAMP(LocalDateTime.class, SqlTypeName.TIMESTAMP),
  INSTANT(Instant.class, SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE);

  private static final int MILLISECOND_DIGITS = 3;
  private static final Map<Class<?>, ScalarClass> BY_CLASS =
      Maps.uniqueIndex(List.of(values()), scalar -> scalar.javaClass);

  private final Class<?> javaClass;
  private final SqlTypeName typeName;

  ScalarClass(Class<?> javaClass, SqlTypeName typeName) {
    this.javaClass = javaClass;
    this.typeName = typeName;
  }

  /** The constant for a class, boxed or primitive; null if it has none. */
  public static @Nullable ScalarClass of(java.lang.reflect.Type type) {
    java.lang.reflect.Type boxed = Primitive.box(type);
    return BY_CLASS.get(boxed);
  }

  /** The class that values of a SQL type are given as; null if it has none. */
  public static @Nullable ScalarClass of(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case CHAR -> STRING;
      case BINARY -> BYTES;
      case FLOAT -> DOUBLE;
      default ->
          Arrays.stream(values())
              .filter(scalar -> scalar.typeName == type.getSqlTypeName())
              .findFirst()
              .orElse(null);
    };
  }

  /** The SQL type, NOT NULL. A decimal's scale is not the class's to say, so it is given. */
  public RelDataType sqlType(int decimalScale, Types types) {
    return switch (this) {
      case DECIMAL ->
          types.decimal(types.factory().getTypeSystem().getMaxPrecision(typeName), decimalScale);
      case TIME, TIMESTAMP, INSTANT -> types.of(typeName, MILLISECOND_DIGITS);
      default -> types.of(typeName);
    };
  }

  /** An object of this class as the runtime keeps it. Times keep their milliseconds. */
  public Object toRuntime(Object value) {
    return switch (this) {
      case BYTES -> new ByteString((byte[]) value);
      case DATE -> (Object) Math.toIntExact(((LocalDate) value).toEpochDay());
      case TIME -> (Object) ((LocalTime) value).get(ChronoField.MILLI_OF_DAY);
      case TIMESTAMP -> (Object) ((LocalDateTime) value).toInstant(ZoneOffset.UTC).toEpochMilli();
      case INSTANT -> (Object) ((Instant) value).toEpochMilli();
      default -> value;
    };
  }

  /** The runtime's value of this class's type, or of a narrower number, as an object. */
  public Object fromRuntime(Object value) {
    if (!(value instanceof Number number)) {
      return fromOther(value);
    }
    return switch (this) {
      case BYTE -> (Object) number.byteValue();
      case SHORT -> (Object) number.shortValue();
      case INTEGER -> (Object) number.intValue();
      case LONG -> (Object) number.longValue();
      case FLOAT -> (Object) number.floatValue();
      case DOUBLE -> (Object) number.doubleValue();
      case DECIMAL -> SqlFunctions.toBigDecimal(number);
      case DATE -> LocalDate.ofEpochDay(number.longValue());
      case TIME -> LocalTime.ofNanoOfDay(TimeUnit.MILLISECONDS.toNanos(number.longValue()));
      case TIMESTAMP ->
          LocalDateTime.ofInstant(Instant.ofEpochMilli(number.longValue()), ZoneOffset.UTC);
      case INSTANT -> Instant.ofEpochMilli(number.longValue());
      default -> value;
    };
  }

  /** A table of Java objects may give its values as they are declared. */
  private Object fromOther(Object value) {
    if (value instanceof java.sql.Date date) {
      return date.toLocalDate();
    } else if (value instanceof java.sql.Time time) {
      return time.toLocalTime();
    } else if (value instanceof java.sql.Timestamp timestamp) {
      return this == INSTANT ? timestamp.toInstant() : timestamp.toLocalDateTime();
    } else if (value instanceof ByteString bytes) {
      return bytes.getBytes();
    }
    return this == STRING ? value.toString() : value;
  }
}

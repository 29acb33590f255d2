package dev.aragonite.jdbc;

import dev.aragonite.expression.objects.ScalarClass;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of times for a result set. Avatica knows only milliseconds, where a database's
 * value may be an object of java.time, and it shifts an instant as if it were a wall-clock time.
 *
 * @param raw gives the value as the row holds it
 * @param fine whether the type is finer than a millisecond; its text then has no zeros at the end
 */
record ExactTimes(
    Cursor.Accessor standard, Cursor.Accessor raw, ScalarClass kind, Calendar zone, boolean fine)
    implements InvocationHandler {
  private static final ColumnMetaData OBJECTS =
      ColumnMetaData.dummy(
          ColumnMetaData.scalar(Types.JAVA_OBJECT, "ANY", ColumnMetaData.Rep.OBJECT), true);

  /** Replaces the accessors of those columns that hold times. */
  static void install(
      List<Cursor.Accessor> accessors,
      Cursor cursor,
      List<ColumnMetaData> columns,
      Calendar zone,
      ArrayImpl.Factory arrays) {
    List<Cursor.Accessor> raw = null;
    for (int i = 0; i < columns.size(); i++) {
      ColumnMetaData.AvaticaType type = columns.get(i).type;
      if (type.id == Types.TIME || type.id == Types.TIMESTAMP) {
        ScalarClass kind = type.id == Types.TIME ? ScalarClass.TIME : ScalarClass.TIMESTAMP;
        if (type.name.equals(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE.getName())) {
          kind = ScalarClass.INSTANT;
        }
        if (raw == null) {
          raw = cursor.createAccessors(Collections.nCopies(columns.size(), OBJECTS), zone, arrays);
        }
        accessors.set(
            i,
            (Cursor.Accessor)
                Proxy.newProxyInstance(
                    Cursor.Accessor.class.getClassLoader(),
                    new Class<?>[] {Cursor.Accessor.class},
                    new ExactTimes(
                        accessors.get(i),
                        raw.get(i),
                        kind,
                        zone,
                        columns.get(i).precision > SqlTypeName.MAX_DATETIME_PRECISION)));
      }
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method getter, Object @Nullable [] arguments)
      throws Throwable {
    Object value = getter.getName().startsWith("get") ? raw.getObject() : null;
    Object argument = arguments == null ? null : arguments[0];
    Class<?> wanted = argument instanceof Class<?> type ? type : getter.getReturnType();
    boolean isTemporal = Temporal.class.isAssignableFrom(wanted);
    boolean isStamp =
        kind != ScalarClass.TIME && (wanted == Timestamp.class || wanted == Object.class);
    if (value instanceof Temporal
        || (value instanceof Number
            && (isTemporal || isStamp || (fine && wanted == String.class)))) {
      return read(
          kind.fromRuntime(value), wanted, argument instanceof Calendar given ? given : zone);
    } else if (value == null && isTemporal) {
      return null;
    }
    try {
      return getter.invoke(standard, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Avatica goes by way of the JVM's zone, where the time may not exist. */
  private static Timestamp inZoneOf(Calendar zone, LocalDateTime time) {
    Calendar fields = new GregorianCalendar(zone.getTimeZone());
    fields.clear();
    fields.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return new Timestamp(fields.getTimeInMillis());
  }

  private Object read(Object value, Class<?> wanted, Calendar calendar) throws SQLException {
    LocalDateTime time =
        value instanceof Instant instant
            ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
            : value instanceof LocalTime clock
                ? clock.atDate(LocalDate.EPOCH)
                : (LocalDateTime) value;
    Instant inUtc = time.toInstant(ZoneOffset.UTC);
    Timestamp stamp = value instanceof Instant ? Timestamp.from(inUtc) : inZoneOf(calendar, time);
    stamp.setNanos(time.get(ChronoField.NANO_OF_SECOND));
    if (wanted == String.class) {
      String clock = time.format(DateTimeFormatter.ISO_LOCAL_TIME);
      return value instanceof LocalTime ? clock : time.toLocalDate() + " " + clock;
    } else if (wanted == long.class) {
      return inUtc.toEpochMilli();
    }
    List<Object> forms =
        value instanceof LocalTime
            ? List.of(new Time(stamp.getTime()), value, stamp)
            : List.of(
                stamp,
                value,
                value instanceof Instant ? time.atOffset(ZoneOffset.UTC) : time.toLocalDate(),
                new Date(stamp.getTime()),
                new Time(stamp.getTime()));
    return forms.stream()
        .filter(wanted::isInstance)
        .findFirst()
        .orElseThrow(() -> new SQLDataException("Cannot convert a time to " + wanted, "22005"));
  }
}

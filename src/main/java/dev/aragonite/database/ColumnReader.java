package dev.aragonite.database;

import com.google.common.collect.Range;
import dev.aragonite.database.sql.Dialect;
import dev.aragonite.database.sql.Digits;
import dev.aragonite.database.sql.Unsendable;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.objects.ScalarClass;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.avatica.util.Spaces;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a database's rows, never by way of the JVM's zone or its Julian calendar. A
 * value with digits that the runtime has no room for can be carried to the result, but not used.
 */
final class ColumnReader {
  private static final int NANOS_IN_A_MILLISECOND = 1_000_000;
  private static final int DATE_LENGTH = "yyyy-mm-dd".length();

  private static final Range<Integer> YEARS = Range.closed(1, 9999);
  private static final Range<Instant> INSTANTS =
      Range.closedOpen(
          Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("+10000-01-01T00:00:00Z"));

  private final String name;
  private final int index;
  private final RelDataType type;
  private final boolean carried;
  private final Digits digits;
  private final boolean timesAsText;
  private final boolean truthsAsNumbers;

  ColumnReader(RelDataTypeField field, Dialect dialect, boolean carried, Digits digits) {
    this.name = field.getName();
    this.index = field.getIndex() + 1;
    this.type = field.getType();
    this.carried = carried;
    this.digits = digits;
    this.timesAsText = dialect.has("TIMES AS TEXT");
    this.truthsAsNumbers = dialect.has("TRUTHS AS NUMBERS");
    boolean plain = ScalarClass.of(type) != null || SqlTypeUtil.isInterval(type);
    boolean untyped = type.getComponentType() != null && !isAny(type.getComponentType());
    if (!plain && (untyped || !isOther(type))) {
      throw new Unsendable("a result of the type " + type);
    }
  }

  static boolean isAny(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.ANY;
  }

  private static boolean isOther(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case ANY, ARRAY, UUID, NULL -> true;
      default -> false;
    };
  }

  /** Whether a value may be an object of java.time, where the runtime expects a number. */
  boolean mayGiveTemporal() {
    return carried && SqlTypeUtil.isDatetime(type) && !SqlTypeUtil.isDate(type);
  }

  @Nullable Object read(ResultSet row) throws SQLException {
    Object value = fetch(row);
    return value == null || row.wasNull() ? null : convert(value);
  }

  private @Nullable Object fetch(ResultSet row) throws SQLException {
    return switch (type.getSqlTypeName()) {
      case BOOLEAN -> truth(row);
      case REAL -> row.getFloat(index);
      case FLOAT, DOUBLE -> row.getDouble(index);
      case CHAR, VARCHAR, UUID -> row.getString(index);
      case BINARY, VARBINARY -> row.getBytes(index);
      case DATE -> timesAsText ? row.getString(index) : row.getObject(index, LocalDate.class);
      case TIME -> timesAsText ? row.getString(index) : row.getObject(index, LocalTime.class);
      case TIMESTAMP ->
          timesAsText ? row.getString(index) : row.getObject(index, LocalDateTime.class);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          timesAsText ? row.getString(index) : row.getObject(index, OffsetDateTime.class);
      case ANY, ARRAY, NULL -> untouched(row, index);
      case DECIMAL -> row.getBigDecimal(index);
      default -> {
        Object number = row.getObject(index);
        yield number == null || number instanceof Number ? number : row.getLong(index);
      }
    };
  }

  /** The drivers of MariaDB and MySQL take any TINYINT(1) for a truth value. */
  private boolean truth(ResultSet row) throws SQLException {
    boolean truth = row.getBoolean(index);
    if (truth && truthsAsNumbers && row.getLong(index) != 1) {
      throw new IllegalArgumentException(
          "'" + name + "' has a number that is no truth value; add tinyInt1isBit=false to the URL");
    }
    return truth;
  }

  private Object convert(Object value) {
    return switch (type.getSqlTypeName()) {
      // The runtime compares a CHAR with its padding, which not every database gives.
      case CHAR -> carried ? value : Spaces.padRight((String) value, padded((String) value));
      case BINARY, VARBINARY -> new ByteString((byte[]) value);
      case UUID -> UUID.fromString((String) value);
      case DECIMAL -> decimal((BigDecimal) value);
      case DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          time(value instanceof String text ? parse(text) : (Temporal) value);
      case BOOLEAN, REAL, FLOAT, DOUBLE, VARCHAR, ANY, ARRAY, NULL -> value;
      default -> whole((Number) value);
    };
  }

  private int padded(String text) {
    return type.getPrecision() + text.length() - text.codePointCount(0, text.length());
  }

  private Object whole(Number number) {
    long value =
        number instanceof Long || number instanceof Integer
            ? number.longValue()
            : new BigDecimal(number.toString()).longValueExact();
    Number narrow =
        switch (type.getSqlTypeName()) {
          case TINYINT -> Byte.valueOf((byte) value);
          case SMALLINT -> Short.valueOf((short) value);
          case INTEGER, INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH ->
              Integer.valueOf((int) value);
          default -> Long.valueOf(value);
        };
    if (narrow.longValue() != value) {
      throw new ArithmeticException(value + " is out of range for " + type);
    }
    return narrow;
  }

  private Object decimal(BigDecimal value) {
    BigDecimal scaled = value.setScale(type.getScale(), RoundingMode.DOWN);
    boolean fits = scaled.compareTo(value) == 0;
    if (carried && (digits == Digits.UNCONSTRAINED || !fits)) {
      return new OwnScale(value);
    } else if (!fits && digits != Digits.QUOTIENT) {
      throw tooFine("more than " + type.getScale() + " digits after the point");
    }
    return fits ? scaled : value;
  }

  private Temporal parse(String text) {
    return switch (type.getSqlTypeName()) {
      case DATE -> LocalDate.parse(text.substring(0, Math.min(text.length(), DATE_LENGTH)));
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      default -> {
        String[] parts =
            text.replaceFirst(" ", "T").split(" |(?<=:\\d\\d|\\.\\d{1,9})(?=[-+Z])", 2);
        yield LocalDateTime.parse(parts[0]).atZone(ZoneId.of(parts[parts.length - 1]));
      }
    };
  }

  private Object time(Temporal given) {
    Temporal value = given.isSupported(ChronoField.INSTANT_SECONDS) ? Instant.from(given) : given;
    if (!isInCalendar(value)) {
      throw new DateTimeException(
          "'" + name + "' has a value outside the years 1 to 9999, or the day; cast it to text");
    } else if (value instanceof LocalDate
        || value.get(ChronoField.NANO_OF_SECOND) % NANOS_IN_A_MILLISECOND == 0) {
      ScalarClass scalar = ScalarClass.of(value.getClass());
      return scalar == null ? value : scalar.toRuntime(value);
    } else if (!carried) {
      throw tooFine("parts of a millisecond");
    }
    return value;
  }

  /** PostgreSQL's driver gives the ends of java.time's ranges for infinity and for 24:00. */
  private static boolean isInCalendar(Temporal value) {
    if (value instanceof Instant instant) {
      return INSTANTS.contains(instant);
    }
    return value instanceof LocalTime
        ? !value.equals(LocalTime.MAX)
        : YEARS.contains(value.get(ChronoField.YEAR));
  }

  private RuntimeException tooFine(String what) {
    return ErrorClass.UNSUPPORTED_FEATURE
        .at(
            Origin.NONE,
            "Computing outside its database with '" + name + "', which has " + what + ",")
        .withHelp("Cast it to fewer digits in a subquery over that database alone.")
        .toException();
  }

  /** The driver's object, unless that needs the connection or has passed through a zone. */
  private static @Nullable Object untouched(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Array array) {
      List<@Nullable Object> elements = new ArrayList<>();
      try (ResultSet rows = array.getResultSet()) {
        while (rows.next()) {
          elements.add(untouched(rows, 2));
        }
      }
      return elements;
    } else if (value instanceof Blob) {
      return row.getBytes(column);
    }
    return value instanceof Date || value instanceof Clob || value instanceof SQLXML
        ? row.getString(column)
        : value;
  }

  /** A number that keeps its scale, where a result set would force its column's upon it. */
  private static final class OwnScale extends BigDecimal {
    private static final long serialVersionUID = 1;

    OwnScale(BigDecimal value) {
      super(value.unscaledValue(), value.scale());
    }

    @Override
    public BigDecimal setScale(int scale, RoundingMode mode) {
      return mode == RoundingMode.UNNECESSARY
          ? new BigDecimal(unscaledValue(), scale())
          : super.setScale(scale, mode);
    }
  }
}

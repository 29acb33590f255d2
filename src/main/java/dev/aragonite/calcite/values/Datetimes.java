package dev.aragonite.calcite.values;

import static org.apache.calcite.avatica.util.DateTimeUtils.MILLIS_PER_DAY;
import static org.apache.calcite.avatica.util.DateTimeUtils.MILLIS_PER_SECOND;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MONTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.QUARTER;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.WEEK;

import com.google.common.base.Strings;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.DataContext;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.format.FormatModels;
import org.apache.calcite.util.format.postgresql.CompiledDateTimeFormat;
import org.apache.calcite.util.format.postgresql.PostgresqlDateTimeFormatter;

/** Arithmetic on dates, which count days, and on timestamps, which count milliseconds. */
@Deterministic
public final class Datetimes {
  private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay() * MILLIS_PER_DAY;
  private static final long PAST_LAST = LocalDate.of(10_000, 1, 1).toEpochDay() * MILLIS_PER_DAY;

  private static final Pattern PART =
      Pattern.compile("\"(?<quoted>[^\"]*)\"?|WW|CC|(FMWW|FMCC|(?!WW|CC)[^\"])++");
  private static final Pattern LAST_FRACTION = Pattern.compile("(\\.\\d{3})\\d*$");

  private static final LoadingCache<String, CompiledDateTimeFormat> FORMATS =
      CacheBuilder.newBuilder()
          .maximumSize(100)
          .build(CacheLoader.from(PostgresqlDateTimeFormatter::compilePattern));

  private Datetimes() {}

  private static long milliseconds(long value, SqlTypeName type) {
    return type == SqlTypeName.DATE ? LongMath.saturatedMultiply(value, MILLIS_PER_DAY) : value;
  }

  private static LocalDateTime calendar(long milliseconds) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(milliseconds), ZoneOffset.UTC);
  }

  /** A date or a timestamp plus or minus an interval; Calcite's leaves the calendar unnoticed. */
  public static long shift(
      long value,
      long amount,
      boolean back,
      SqlTypeName type,
      SqlTypeName interval,
      SqlTypeName result) {
    boolean date = result == SqlTypeName.DATE;
    long start = milliseconds(value, type);
    long step = back ? -amount : amount;
    long end =
        interval.isYearMonth()
            ? LongMath.saturatedAdd(
                LongMath.saturatedMultiply(
                    calendar(start).toLocalDate().plusMonths(step).toEpochDay(), MILLIS_PER_DAY),
                Math.floorMod(start, MILLIS_PER_DAY))
            : LongMath.saturatedAdd(start, date ? step - step % MILLIS_PER_DAY : step);
    return inRange(date ? Math.floorDiv(end, MILLIS_PER_DAY) : end, result);
  }

  /** The whole days of an interval are those of the zone's calendar, and so not all 24 hours. */
  public static long shiftInstant(DataContext context, long instant, long amount, boolean back) {
    long step = back ? -amount : amount;
    long rest = step % MILLIS_PER_DAY;
    long local = LongMath.saturatedAdd(local(context, instant), step - rest);
    return (step == rest ? instant : instant(context, inRange(local, SqlTypeName.TIMESTAMP)))
        + rest;
  }

  /** FLOOR or CEIL to a unit. Weeks start on Sunday, and centuries in a year such as 2001. */
  public static long round(
      long value, TimeUnitRange range, boolean up, SqlTypeName type, SqlTypeName result) {
    long time = milliseconds(value, type);
    long start = floor(time, range);
    if (up && start < time) {
      // One unit and a half later lies within the next unit, whatever its length.
      start = floor(start + length(range.startUnit) * 3 / 2, range);
    }
    return inRange(
        result == SqlTypeName.DATE ? Math.floorDiv(start, MILLIS_PER_DAY) : start, result);
  }

  private static long length(TimeUnit unit) {
    long count = unit == TimeUnit.ISOYEAR ? 12 : Math.max(1, unit.multiplier.longValue());
    return unit.yearMonth ? count * 30 * MILLIS_PER_DAY : count;
  }

  private static long floor(long time, TimeUnitRange range) {
    TimeUnit unit = range.startUnit;
    if (!unit.yearMonth && unit != TimeUnit.WEEK) {
      return time - Math.floorMod(time, length(unit));
    }
    LocalDate day = calendar(time).toLocalDate();
    int years = (int) (length(unit) / length(TimeUnit.YEAR));
    LocalDate first =
        switch (unit) {
          case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
          case MONTH -> day.withDayOfMonth(1);
          case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
          case ISOYEAR -> day.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1).with(DayOfWeek.MONDAY);
          case DECADE -> LocalDate.ofYearDay(day.getYear() - day.getYear() % years, 1);
          default -> LocalDate.ofYearDay(day.getYear() - (day.getYear() - 1) % years, 1);
        };
    return first.toEpochDay() * MILLIS_PER_DAY;
  }

  public static long since1970(long count, long unit, SqlTypeName type) {
    return inRange(LongMath.saturatedMultiply(count, unit), type);
  }

  public static long parse(String format, String text, SqlTypeName type) {
    return read(text, format, type);
  }

  /** Reads text of a format. Calcite's parser takes the 30th of February for a day in March. */
  @SuppressWarnings("JavaUtilDate") // Calcite writes a format as a pattern of SimpleDateFormat.
  public static long read(String text, String format, SqlTypeName type) {
    StringBuilder pattern = new StringBuilder();
    FormatModels.BIG_QUERY.parse(format).forEach(element -> element.toPattern(pattern));
    GregorianCalendar calendar = new GregorianCalendar(DateTimeUtils.UTC_ZONE, Locale.ROOT);
    calendar.setGregorianChange(new Date(Long.MIN_VALUE));
    // The seconds of a day are read as those of a minute.
    calendar.setLenient(format.toUpperCase(Locale.ROOT).contains("SSSSS"));
    SimpleDateFormat parser = new SimpleDateFormat(pattern.toString(), Locale.ENGLISH);
    parser.setCalendar(calendar);
    ParsePosition end = new ParsePosition(0);
    // The digits of a fraction are read as a count of milliseconds.
    String padded =
        pattern.toString().matches(".*\\.S+")
            ? LAST_FRACTION.matcher(text + "00").replaceFirst("$1")
            : text;
    Date time = parser.parse(padded, end);
    if (time == null || end.getIndex() < padded.length()) {
      throw new DateTimeException(
          "'%s' is not a valid %s of the format '%s'".formatted(text, type, format));
    }
    return switch (type) {
      case DATE -> inRange(Math.floorDiv(time.getTime(), MILLIS_PER_DAY), type);
      case TIME -> Math.floorMod(time.getTime(), MILLIS_PER_DAY);
      default -> inRange(time.getTime(), type);
    };
  }

  /**
   * Calcite formats quoted text, does not pad WW, starts a century a year early, and moves a time
   * that the zone skips.
   */
  public static String format(DataContext context, long time, String format) {
    LocalDateTime local = calendar(time);
    ZonedDateTime near = local.atZone(zone(context).toZoneId());
    ZonedDateTime zoned =
        near.toLocalDateTime().equals(local) ? near : local.atZone(near.getOffset());
    Locale locale = DataContext.Variable.LOCALE.get(context);
    StringBuilder text = new StringBuilder();
    for (Matcher part = PART.matcher(format); part.find(); ) {
      if (part.group("quoted") != null) {
        text.append(part.group("quoted"));
      } else if (part.group().equals("CC")) {
        text.append(Strings.padStart(Integer.toString((local.getYear() + 99) / 100), 2, '0'));
      } else {
        String fields = FORMATS.getUnchecked(part.group()).formatDateTime(zoned, locale);
        text.append(part.group().equals("WW") ? Strings.padStart(fields, 2, '0') : fields);
      }
    }
    return text.toString();
  }

  static long inRange(long value, SqlTypeName type) {
    long time = milliseconds(value, type);
    if (time < FIRST || time >= PAST_LAST) {
      throw new DateTimeException("The " + type + " is out of range: years run from 1 to 9999");
    }
    return value;
  }

  /** The whole seconds since 1970; before then, Calcite's are those of the next second. */
  public static long epoch(TimeUnitRange unused, long time) {
    return Math.floorDiv(time, MILLIS_PER_SECOND);
  }

  /** The whole months from the second value to the first; Calcite's is one off backwards. */
  public static long monthsBetween(long end, long start, SqlTypeName endType, SqlTypeName type) {
    LocalDateTime to = calendar(milliseconds(end, endType));
    LocalDateTime from = calendar(milliseconds(start, type));
    long months = ChronoUnit.MONTHS.between(YearMonth.from(from), YearMonth.from(to));
    long rest =
        (to.getDayOfMonth() - from.getDayOfMonth()) * MILLIS_PER_DAY
            + ChronoUnit.MILLIS.between(from.toLocalTime(), to.toLocalTime());
    return Long.signum(rest) == -Long.signum(months) ? months - Long.signum(months) : months;
  }

  public static long multiply(Number left, Number right, SqlTypeName interval) {
    return amount(Numbers.decimal(left).multiply(Numbers.decimal(right)), interval);
  }

  public static long divide(Number amount, Number divisor, SqlTypeName interval) {
    return amount(
        Numbers.decimal(amount).divide(Numbers.decimal(divisor), 0, RoundingMode.DOWN), interval);
  }

  /** A count of months or milliseconds, cut to a whole one that an interval can hold. */
  static long amount(BigDecimal count, SqlTypeName interval) {
    BigInteger whole = count.toBigInteger();
    if (whole.bitLength() >= (interval.isYearMonth() ? Integer.SIZE : Long.SIZE)) {
      throw new ArithmeticException("The interval is out of range");
    }
    return whole.longValue();
  }

  /** What the clocks of the connection's zone show at an instant. */
  public static long local(DataContext context, long instant) {
    return instant + zone(context).getOffset(instant);
  }

  public static long instant(DataContext context, long local) {
    long fraction = Math.floorMod(local, MILLIS_PER_SECOND);
    String seconds = DateTimeUtils.unixTimestampToString(local - fraction);
    return SqlFunctions.toTimestampWithLocalTimeZone(seconds, zone(context)) + fraction;
  }

  private static TimeZone zone(DataContext context) {
    return DataContext.Variable.TIME_ZONE.get(context);
  }
}

package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spark's functions on dates and timestamps. A timestamp is a reading of the session's clock. */
public final class Datetimes {
  private static final double SECONDS_PER_MONTH = 31 * 86_400;

  private Datetimes() {}

  public static LocalDateTime now(Invocation call, int digits) {
    checkArgument(digits >= 0 && digits <= 9, "A second has from 0 to 9 digits, not %s", digits);
    LocalDateTime now = call.now();
    return now.minusNanos(now.get(ChronoField.NANO_OF_SECOND) % LongMath.pow(10, 9 - digits));
  }

  public static ZoneId zone(Invocation call) {
    return call.zone();
  }

  public static LocalDate makeDate(int year, int month, int day) {
    return LocalDate.of(year, month, day);
  }

  /** Second 60 is the start of the next minute. */
  public static LocalDateTime makeTimestamp(
      int year, int month, int day, int hour, int minute, BigDecimal seconds) {
    checkArgument(
        seconds.signum() >= 0 && seconds.doubleValue() <= 60, "A minute has no second %s", seconds);
    return LocalDateTime.of(year, month, day, hour, minute)
        .plusNanos(seconds.movePointRight(9).longValue());
  }

  public static LocalDateTime at(LocalDate date, LocalTime time) {
    return date.atTime(time);
  }

  static TemporalUnit unit(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "YEAR" -> ChronoUnit.YEARS;
      case "QUARTER" -> IsoFields.QUARTER_YEARS;
      case "MONTH" -> ChronoUnit.MONTHS;
      case "WEEK" -> ChronoUnit.WEEKS;
      case "DAY", "DAYOFYEAR" -> ChronoUnit.DAYS;
      case "HOUR" -> ChronoUnit.HOURS;
      case "MINUTE" -> ChronoUnit.MINUTES;
      case "SECOND" -> ChronoUnit.SECONDS;
      case "MILLISECOND" -> ChronoUnit.MILLIS;
      case "MICROSECOND" -> ChronoUnit.MICROS;
      default -> throw new IllegalArgumentException("'" + name + "' is not a unit of time");
    };
  }

  public static LocalDateTime add(String name, long count, LocalDateTime time) {
    TemporalUnit unit = unit(name);
    // Java adds the years of quarters first, and so may lose the 29th of February on the way.
    return unit == IsoFields.QUARTER_YEARS
        ? time.plusMonths(Math.multiplyExact(count, 3))
        : time.plus(count, unit);
  }

  public static long difference(String unit, LocalDateTime start, LocalDateTime end) {
    return start.until(end, unit(unit));
  }

  /** Whole between equal days of the month, or last days; else in months of 31 days. */
  public static double monthsBetween(LocalDateTime end, LocalDateTime start, boolean rounds) {
    double months = YearMonth.from(start).until(YearMonth.from(end), ChronoUnit.MONTHS);
    int days = end.getDayOfMonth() - start.getDayOfMonth();
    if (days == 0
        || (end.plusDays(1).getDayOfMonth() == 1 && start.plusDays(1).getDayOfMonth() == 1)) {
      return months;
    }
    months +=
        (days * 86_400 + end.toLocalTime().toSecondOfDay() - start.toLocalTime().toSecondOfDay())
            / SECONDS_PER_MONTH;
    return rounds ? Math.round(months * 1e8) / 1e8 : months;
  }

  public static LocalDate lastDay(LocalDate date) {
    return date.with(TemporalAdjusters.lastDayOfMonth());
  }

  public static LocalDate nextDay(LocalDate date, String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equals(upper)
          || ((upper.length() == 2 || upper.length() == 3) && day.name().startsWith(upper))) {
        return date.with(TemporalAdjusters.next(day));
      }
    }
    throw new IllegalArgumentException("'" + name + "' is not a day of the week");
  }

  public static @Nullable LocalDate truncateDate(LocalDate date, String unit) {
    return switch (unit.toUpperCase(Locale.ROOT)) {
      case "YEAR", "YYYY", "YY" -> date.withDayOfYear(1);
      case "QUARTER" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
      case "MONTH", "MON", "MM" -> date.withDayOfMonth(1);
      case "WEEK" -> date.with(DayOfWeek.MONDAY);
      default -> null;
    };
  }

  public static @Nullable LocalDateTime truncate(String unit, LocalDateTime time) {
    LocalDate date = truncateDate(time.toLocalDate(), unit);
    return switch (unit.toUpperCase(Locale.ROOT)) {
      case "DAY", "DD" -> time.truncatedTo(ChronoUnit.DAYS);
      case "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND" -> time.truncatedTo(unit(unit));
      default -> date == null ? null : date.atStartOfDay();
    };
  }

  public static LocalDateTime bucket(
      Invocation call, long size, LocalDateTime time, LocalDateTime origin) {
    checkArgument(size > 0, "The size of a bucket must be positive");
    ChronoUnit unit = call.operand(0).kind() == Kind.YM ? ChronoUnit.MONTHS : ChronoUnit.MILLIS;
    long steps = Math.floorDiv(origin.until(time, unit), size) + 1;
    while (origin.plus(steps * size, unit).isAfter(time)) {
      steps--;
    }
    return origin.plus(steps * size, unit);
  }

  /** The time since 1970, in units of a second with so many digits of fraction. */
  public static long toEpoch(Invocation call, LocalDateTime time, int digits) {
    return BigDecimal.valueOf(call.instant(time).getEpochSecond())
        .add(BigDecimal.valueOf(time.get(ChronoField.MICRO_OF_SECOND), 6))
        .movePointRight(digits)
        .setScale(0, RoundingMode.FLOOR)
        .longValueExact();
  }

  public static LocalDateTime fromEpoch(Invocation call, Object count, int digits) {
    checkArgument(Double.isFinite(((Number) count).doubleValue()), "%s is not a time", count);
    long micros =
        Forms.decimal(count)
            .movePointRight(6 - digits)
            .setScale(0, RoundingMode.DOWN)
            .longValueExact();
    return call.local(Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
  }

  public static LocalDateTime convert(String from, String to, LocalDateTime time) {
    return time.atZone(DatetimeText.zone(from))
        .withZoneSameInstant(DatetimeText.zone(to))
        .toLocalDateTime();
  }

  public static LocalDateTime fromUtc(Invocation call, LocalDateTime time, String zone) {
    return call.local(convert(call.zone().getId(), zone, time).toInstant(ZoneOffset.UTC));
  }

  public static LocalDateTime toUtc(Invocation call, LocalDateTime time, String zone) {
    return convert(
        zone, call.zone().getId(), LocalDateTime.ofInstant(call.instant(time), ZoneOffset.UTC));
  }
}

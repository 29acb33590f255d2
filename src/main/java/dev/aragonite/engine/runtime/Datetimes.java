package dev.aragonite.engine.runtime;

import static org.apache.calcite.avatica.util.DateTimeUtils.MILLIS_PER_DAY;
import static org.apache.calcite.avatica.util.DateTimeUtils.MILLIS_PER_SECOND;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.type.SqlTypeName;

/** Arithmetic on dates, which count days, and on timestamps, which count milliseconds. */
@Deterministic
public final class Datetimes {
  private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay() * MILLIS_PER_DAY;
  private static final long PAST_LAST = LocalDate.of(10_000, 1, 1).toEpochDay() * MILLIS_PER_DAY;

  private Datetimes() {}

  private static long milliseconds(long value, SqlTypeName type) {
    return type == SqlTypeName.DATE ? value * MILLIS_PER_DAY : value;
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
    if (end < FIRST || end >= PAST_LAST) {
      throw new DateTimeException("The " + result + " is out of range: years run from 1 to 9999");
    }
    return date ? Math.floorDiv(end, MILLIS_PER_DAY) : end;
  }

  /** The whole months from the second value to the first; Calcite's is one off backwards. */
  public static long monthsBetween(long end, long start, SqlTypeName endType, SqlTypeName type) {
    return ChronoUnit.MONTHS.between(
        calendar(milliseconds(start, type)), calendar(milliseconds(end, endType)));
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

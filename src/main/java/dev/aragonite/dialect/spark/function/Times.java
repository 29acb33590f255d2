package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import dev.aragonite.dialect.function.Invocation;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.temporal.TemporalUnit;

/** Spark's functions on times of day. */
public final class Times {
  private Times() {}

  public static LocalTime now(Invocation call, int digits) {
    return Datetimes.now(call, digits).toLocalTime();
  }

  public static LocalTime make(int hour, int minute, BigDecimal seconds) {
    checkArgument(
        seconds.signum() >= 0 && seconds.doubleValue() < 60, "A minute has no second %s", seconds);
    return LocalTime.of(hour, minute).plusNanos(seconds.movePointRight(9).longValue());
  }

  public static LocalTime plus(long time, long millis) {
    return fromCount(BigDecimal.valueOf(Math.addExact(time, millis)), 3);
  }

  public static LocalTime fromCount(BigDecimal count, int digits) {
    return LocalTime.ofNanoOfDay(count.movePointRight(9 - digits).toBigInteger().longValueExact());
  }

  public static long difference(String unit, LocalTime start, LocalTime end) {
    return start.until(end, unit(unit));
  }

  public static LocalTime truncate(String unit, LocalTime time) {
    return time.truncatedTo(unit(unit));
  }

  private static TemporalUnit unit(String name) {
    checkArgument(Datetimes.unit(name).isTimeBased(), "'%s' is not a unit of a time of day", name);
    return Datetimes.unit(name);
  }
}

package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.calcite.avatica.util.DateTimeUtils;

/** {@code sequence}: from one bound to the other, by one or by a day unless a step is given. */
public final class Sequences {
  private Sequences() {}

  public static List<?> ofNumbers(Invocation call, long first, long last, Number... given) {
    long step = step(first, last, 1, given);
    long count = step == 0 ? 1 : Math.subtractExact(last, first) / step + 1;
    Elements.checkLength((double) count);
    return LongStream.range(0, count)
        .mapToObj(i -> Forms.stored(first + i * step, call.result().part(0)))
        .toList();
  }

  public static List<?> ofTimes(Invocation call, long first, long last, Number... given) {
    ValueType type = call.result().part(0);
    boolean dates = type.kind() == Kind.DATE;
    ChronoUnit unit =
        given.length > 0 && call.operand(2).kind() == Kind.YM
            ? ChronoUnit.MONTHS
            : ChronoUnit.MILLIS;
    long step = step(first, last, DateTimeUtils.MILLIS_PER_DAY, given);
    checkArgument(
        !dates
            || unit == ChronoUnit.MONTHS
            || step == 0
            || Math.abs(step) >= DateTimeUtils.MILLIS_PER_DAY,
        "sequence: dates need a step of a day or more");
    LocalDateTime start = dates ? Forms.date(first).atStartOfDay() : Forms.timestamp(first);
    LocalDateTime end = dates ? Forms.date(last).atStartOfDay() : Forms.timestamp(last);
    long most = step == 0 ? 0 : start.until(end, unit) / step + 1;
    Elements.checkLength((double) most);
    return LongStream.rangeClosed(0, most)
        .mapToObj(i -> start.plus(i * step, unit))
        .filter(time -> step > 0 ? !time.isAfter(end) : !time.isBefore(end))
        .map(time -> Forms.stored(dates ? time.toLocalDate() : time, type))
        .toList();
  }

  private static long step(long first, long last, long usual, Number[] given) {
    int direction = Long.compare(last, first);
    long step = given.length == 0 ? direction * usual : given[0].longValue();
    checkArgument(given.length <= 1, "sequence takes one step");
    checkArgument(
        direction == 0 || Long.signum(step) == direction,
        "sequence: a step of %s does not lead from the first bound to the second",
        step);
    return step;
  }
}

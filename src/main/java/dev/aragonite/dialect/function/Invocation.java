package dev.aragonite.dialect.function;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;
import org.apache.calcite.DataContext;

/** What a method learns of its call and its session, if this is its first parameter. */
public record Invocation(ValueType result, List<ValueType> operands, DataContext context) {
  /** The type of an operand; the last stands for any more of that type. */
  public ValueType operand(int position) {
    return operands.get(Math.min(position, operands.size() - 1));
  }

  /** The zone whose clock a timestamp reads. */
  public ZoneId zone() {
    return (context.get(DataContext.Variable.TIME_ZONE.camelName) instanceof TimeZone zone
            ? zone
            : TimeZone.getDefault())
        .toZoneId();
  }

  /** When the statement began. */
  public LocalDateTime now() {
    return local(
        Instant.ofEpochMilli(
            context.get(DataContext.Variable.UTC_TIMESTAMP.camelName) instanceof Long millis
                ? millis
                : System.currentTimeMillis()));
  }

  public LocalDateTime local(Instant instant) {
    return LocalDateTime.ofInstant(instant, zone());
  }

  public Instant instant(LocalDateTime timestamp) {
    return timestamp.atZone(zone()).toInstant();
  }
}

package dev.aragonite.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Shorts;
import dev.aragonite.plan.command.Action;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;

/** A sequence. As in a database, a rollback does not give its numbers back. */
final class Counter {

  private long start = 1;
  private long next = 1;
  private long step = 1;

  Counter(Action.Counting counting) {
    set(counting);
    next = counting.value() == null && step < 0 ? -1 : next;
    start = next;
  }

  void set(Action.Counting counting) {
    step = requireNonNullElse(counting.step(), step);
    if (counting.value() != null) {
      next = counting.value() + (counting.used() ? step : 0);
    }
  }

  void restart() {
    next = start;
  }

  /** The next number, in the runtime's form for the type. */
  Object next(RelDataType type) {
    long value = next;
    next += step;
    return switch (type.getSqlTypeName()) {
      case SMALLINT -> Shorts.checkedCast(value);
      case INTEGER -> Ints.checkedCast(value);
      case DECIMAL -> BigDecimal.valueOf(value);
      case BIGINT -> value;
      default -> Long.toString(value);
    };
  }
}

package dev.aragonite.expression;

import java.util.concurrent.atomic.AtomicLong;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The identity of a column, which no renaming changes. Unique in the JVM. */
@API(status = API.Status.STABLE)
public record ExprId(long value) {
  private static final AtomicLong NEXT = new AtomicLong();

  public static ExprId next() {
    return reserve(1);
  }

  /** The first of a run of consecutive ids. */
  public static ExprId reserve(int count) {
    return new ExprId(NEXT.getAndAdd(count));
  }

  public ExprId plus(int offset) {
    return new ExprId(value + offset);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExprId id && value == id.value;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value);
  }

  @Override
  public String toString() {
    return "#" + value;
  }
}

package dev.aragonite.calcite.runtime;

import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.runtime.SqlFunctions;
import org.jspecify.annotations.Nullable;

/** An array or a map may hold a number in another class than the one that its SQL type has. */
public final class Numbers {
  private Numbers() {}

  public static @Nullable Object inClass(@Nullable Object number, Class<?> wanted) {
    if (number == null || wanted.isInstance(number)) {
      return number;
    }
    Primitive primitive = Primitive.ofBox(wanted);
    return primitive == null
        ? SqlFunctions.toBigDecimal(number)
        : primitive.number((Number) number);
  }
}

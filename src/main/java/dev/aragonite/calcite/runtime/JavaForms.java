package dev.aragonite.calcite.runtime;

import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.runtime.SqlFunctions;
import org.jspecify.annotations.Nullable;

/**
 * An array or a map may hold a value in another class than generated code expects of its SQL type.
 */
public final class JavaForms {
  private JavaForms() {}

  public static @Nullable Object number(@Nullable Object number, Class<?> wanted) {
    if (number == null || wanted.isInstance(number)) {
      return number;
    }
    Primitive primitive = Primitive.ofBox(wanted);
    return primitive == null
        ? SqlFunctions.toBigDecimal(number)
        : primitive.number((Number) number);
  }

  /** Unlike Calcite's ROW, it is not NULL when all its fields are. */
  public static Object struct(@Nullable Object... fields) {
    return fields;
  }

  public static Object @Nullable [] fields(@Nullable Object struct) {
    return struct == null || struct instanceof Object[]
        ? (Object[]) struct
        : NestedKey.partsOf(struct).toArray();
  }
}

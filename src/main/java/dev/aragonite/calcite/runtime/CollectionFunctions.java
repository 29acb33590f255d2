package dev.aragonite.calcite.runtime;

import org.jspecify.annotations.Nullable;

/** What Calcite lacks for structs. */
public final class CollectionFunctions {

  private CollectionFunctions() {}

  /** Unlike Calcite's ROW, it is not NULL when all its fields are. */
  public static Object struct(@Nullable Object... fields) {
    return fields;
  }
}

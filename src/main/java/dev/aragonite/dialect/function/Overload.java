package dev.aragonite.dialect.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table.
 *
 * @param neverNull whether the result is a value even where an operand is NULL
 * @param safe whether a bad value gives NULL in place of an error
 * @param body null for a function that is only checked
 */
record Overload(
    Section section,
    List<Parameter> parameters,
    @Nullable TypePattern result,
    boolean neverNull,
    boolean safe,
    @Nullable Template body) {
  /** What the functions under a heading of the table are. */
  enum Section {
    SCALAR,
    /** Has one value throughout a statement, which is not known before it runs. */
    STABLE,
    VOLATILE,
    AGGREGATE,
    WINDOW,
    GENERATOR;

    boolean aggregates() {
      return this == AGGREGATE || this == WINDOW;
    }
  }

  /**
   * A parameter.
   *
   * @param types any of which will do
   * @param dearest the costliest conversion that it asks for
   */
  record Parameter(
      @Nullable String name,
      List<TypePattern> types,
      boolean constant,
      boolean takesNull,
      Conversions.Cost dearest,
      boolean repeats,
      @Nullable Template otherwise) {}

  Parameter parameter(int position) {
    return parameters.get(Math.min(position, parameters.size() - 1));
  }

  /** Whether a call may have that many operands. */
  boolean takes(int count) {
    return count >= parameters.size()
        ? count == parameters.size() || (!parameters.isEmpty() && parameter(count).repeats)
        : parameter(count).repeats || parameter(count).otherwise != null;
  }
}

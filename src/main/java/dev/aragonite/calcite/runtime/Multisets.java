package dev.aragonite.calcite.runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives multisets an order that depends only on their elements, so that they compare as arrays. */
public final class Multisets {
  /** In a path, the step to each element of a collection or each value of a map. */
  public static final String EACH = "*";

  private Multisets() {}

  /**
   * The value with the multisets at one place in it sorted.
   *
   * @param path the steps to that place, each ended by a dot: a field's position, or {@link #EACH}
   */
  public static @Nullable Object sorted(@Nullable Object value, Object path) {
    String steps = (String) path;
    if (value == null) {
      return null;
    } else if (steps.isEmpty()) {
      return ((List<?>) value)
          .stream().sorted((left, right) -> NestedKey.compare(left, right, true)).toList();
    }
    String step = steps.substring(0, steps.indexOf('.'));
    String rest = steps.substring(step.length() + 1);
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, each) -> entries.put(key, sorted(each, rest)));
      return entries;
    } else if (step.equals(EACH)) {
      return ((List<?>) value).stream().map(each -> sorted(each, rest)).toList();
    }
    @Nullable Object[] fields = NestedKey.partsOf(value).toArray();
    int position = Integer.parseInt(step);
    fields[position] = sorted(fields[position], rest);
    return fields;
  }
}

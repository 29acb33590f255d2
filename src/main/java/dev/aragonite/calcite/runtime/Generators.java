package dev.aragonite.calcite.runtime;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that Spark's generators give, each a list of values. */
public final class Generators {
  private Generators() {}

  public static Object explode(@Nullable Object collection) {
    return rowsOf(collection, false);
  }

  public static Object posexplode(@Nullable Object collection) {
    return rowsOf(collection, true);
  }

  private static List<List<?>> rowsOf(@Nullable Object collection, boolean numbered) {
    List<List<?>> rows = new ArrayList<>();
    if (collection instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) ->
              rows.add(
                  numbered ? Arrays.asList(rows.size(), key, value) : Arrays.asList(key, value)));
    } else if (collection instanceof List<?> array) {
      array.forEach(
          element ->
              rows.add(
                  numbered
                      ? Arrays.asList(rows.size(), element)
                      : Collections.singletonList(element)));
    }
    return rows;
  }

  /** Fills rows of the given width with the values, and what is left with NULLs. */
  public static Object stack(Object width, Object count, @Nullable Object... values) {
    int columns = (Integer) width;
    return Lists.partition(
        Arrays.asList(Arrays.copyOf(values, columns * ((Number) count).intValue())), columns);
  }

  /** One row of NULLs in place of no rows. */
  public static Object outer(Object rows, Object width) {
    return ((List<?>) rows).isEmpty() ? List.of(Collections.nCopies((Integer) width, null)) : rows;
  }

  /**
   * A collection as Calcite's UNNEST takes it: empty in place of NULL, and with lists for structs.
   *
   * @param width the number of fields of an element; 0 if it is no struct, and -1 for a map
   */
  public static Object unnestable(@Nullable Object collection, Object width) {
    int fields = (Integer) width;
    if (collection == null) {
      return fields < 0 ? Map.of() : List.of();
    }
    return fields <= 0
        ? collection
        : Lists.transform(
            (List<?>) collection,
            struct ->
                struct == null ? Collections.nCopies(fields, null) : NestedKey.partsOf(struct));
  }
}

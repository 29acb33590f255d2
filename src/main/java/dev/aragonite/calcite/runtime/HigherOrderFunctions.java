package dev.aragonite.calcite.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spark's functions that take a {@link Closure}. A NULL array or map gives NULL. */
public final class HigherOrderFunctions {
  private HigherOrderFunctions() {}

  public static @Nullable Object transform(@Nullable Object array, Object lambda) {
    if (!(array instanceof List<?> elements)) {
      return null;
    }
    List<@Nullable Object> results = new ArrayList<>(elements.size());
    for (Object element : elements) {
      results.add(Closure.call(lambda, element, results.size()));
    }
    return results;
  }

  public static @Nullable Object filter(@Nullable Object array, Object lambda) {
    if (!(array instanceof List<?> elements)) {
      return null;
    }
    List<@Nullable Object> kept = new ArrayList<>();
    int position = 0;
    for (Object element : elements) {
      if (Closure.holds(lambda, element, position++)) {
        kept.add(element);
      }
    }
    return kept;
  }

  public static @Nullable Object exists(@Nullable Object array, Object lambda) {
    return decide(array, lambda, true);
  }

  public static @Nullable Object forall(@Nullable Object array, Object lambda) {
    return decide(array, lambda, false);
  }

  /** OR or AND over the elements, in three-valued logic. */
  private static @Nullable Boolean decide(@Nullable Object array, Object lambda, boolean decisive) {
    if (!(array instanceof List<?> elements)) {
      return null;
    }
    boolean unknown = false;
    for (Object element : elements) {
      Object truth = Closure.call(lambda, element, null);
      if (Objects.equals(truth, decisive)) {
        return decisive;
      }
      unknown |= truth == null;
    }
    return unknown ? null : !decisive;
  }

  public static @Nullable Object aggregate(
      @Nullable Object array, @Nullable Object first, Object... lambdas) {
    if (!(array instanceof List<?> elements)) {
      return null;
    }
    Object accumulator = first;
    for (Object element : elements) {
      accumulator = Closure.call(lambdas[0], accumulator, element);
    }
    return lambdas.length == 1 ? accumulator : Closure.call(lambdas[1], accumulator, null);
  }

  /** The shorter array is padded with NULLs. */
  public static @Nullable Object zipWith(
      @Nullable Object left, @Nullable Object right, Object lambda) {
    if (!(left instanceof List<?> first && right instanceof List<?> second)) {
      return null;
    }
    List<@Nullable Object> results = new ArrayList<>();
    for (int i = 0; i < Math.max(first.size(), second.size()); i++) {
      results.add(
          Closure.call(
              lambda,
              i < first.size() ? first.get(i) : null,
              i < second.size() ? second.get(i) : null));
    }
    return results;
  }

  /** Without a lambda, in ascending order with NULLs last. */
  public static @Nullable Object arraySort(@Nullable Object array, Object... lambdas) {
    if (!(array instanceof List<?> elements)) {
      return null;
    }
    List<@Nullable Object> sorted = new ArrayList<>(elements);
    sorted.sort(
        lambdas.length == 0
            ? Comparator.nullsLast((left, right) -> NestedKey.compare(left, right, true))
            : (left, right) -> {
              if (Closure.call(lambdas[0], left, right) instanceof Number order) {
                return Long.signum(order.longValue());
              }
              throw new IllegalArgumentException("The lambda of array_sort gave NULL");
            });
    return sorted;
  }

  public static @Nullable Object mapFilter(@Nullable Object map, Object lambda) {
    if (!(map instanceof Map<?, ?> entries)) {
      return null;
    }
    Map<Object, @Nullable Object> kept = new LinkedHashMap<>(entries);
    kept.entrySet().removeIf(entry -> !Closure.holds(lambda, entry.getKey(), entry.getValue()));
    return kept;
  }

  public static @Nullable Object transformKeys(@Nullable Object map, Object lambda) {
    if (!(map instanceof Map<?, ?> entries)) {
      return null;
    }
    Map<Object, @Nullable Object> results = new LinkedHashMap<>();
    entries.forEach(
        (key, value) -> {
          Object newKey = Closure.call(lambda, key, value);
          if (newKey == null || results.containsKey(newKey)) {
            throw new IllegalArgumentException(
                "The lambda of transform_keys gave " + (newKey == null ? "NULL" : "one key twice"));
          }
          results.put(newKey, value);
        });
    return results;
  }

  public static @Nullable Object transformValues(@Nullable Object map, Object lambda) {
    if (!(map instanceof Map<?, ?> entries)) {
      return null;
    }
    Map<Object, @Nullable Object> results = new LinkedHashMap<>(entries);
    results.replaceAll((key, value) -> Closure.call(lambda, key, value));
    return results;
  }

  public static @Nullable Object mapZipWith(
      @Nullable Object left, @Nullable Object right, Object lambda) {
    if (!(left instanceof Map<?, ?> first && right instanceof Map<?, ?> second)) {
      return null;
    }
    Map<Object, @Nullable Object> results = new LinkedHashMap<>(first);
    results.putAll(second);
    results.replaceAll((key, value) -> Closure.call(lambda, key, first.get(key), second.get(key)));
    return results;
  }
}

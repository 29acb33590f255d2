package dev.aragonite.calcite.runtime;

import com.google.common.collect.Lists;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.runtime.SqlFunctions;
import org.jspecify.annotations.Nullable;

/**
 * A value that is hashed and ordered as in SQL: 1.0 is 1.00, -0.0 is 0.0, and a struct, which
 * Calcite keeps as a Java array that is equal only to itself, goes by its fields. Within a key,
 * NULL is equal to NULL.
 */
public final class NestedKey implements Comparable<NestedKey> {
  private final Object value;
  private final boolean nullsLow;

  private NestedKey(Object value, boolean nullsLow) {
    this.value = value;
    this.nullsLow = nullsLow;
  }

  /** A key for a hash table. */
  public static NestedKey of(Object value) {
    return new NestedKey(value, true);
  }

  public static @Nullable Object key(@Nullable Object value, Object nullsLow) {
    return value == null ? null : new NestedKey(value, (Boolean) nullsLow);
  }

  /** An array with a key for each element. */
  public static @Nullable Object elementKeys(@Nullable Object array, Object nullsLow) {
    return array instanceof List<?> elements
        ? elements.stream().map(element -> key(element, nullsLow)).collect(Collectors.toList())
        : null;
  }

  /** The value behind a key; any other value is left as it is. */
  public static @Nullable Object unkey(@Nullable Object key) {
    return key instanceof NestedKey nested ? nested.value : key;
  }

  public static @Nullable Object unkeyElements(@Nullable Object array) {
    return array instanceof List<?> keys
        ? keys.stream().map(NestedKey::unkey).collect(Collectors.toList())
        : null;
  }

  public static @Nullable Object order(
      @Nullable Object left, @Nullable Object right, Object nullsLow) {
    return left == null || right == null ? null : compare(left, right, (Boolean) nullsLow);
  }

  /** The one order of values, in which NaN is the greatest number. NULL comes last. */
  public static int compare(@Nullable Object left, @Nullable Object right) {
    return compare(left, right, false);
  }

  @SuppressWarnings("unchecked") // Two plain values of one type have one class.
  public static int compare(@Nullable Object left, @Nullable Object right, boolean nullsLow) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null) * (nullsLow ? -1 : 1);
    } else if (left instanceof String one && right instanceof String other) {
      return compareText(one, other);
    } else if (left instanceof Number one && right instanceof Number other) {
      return compareNumbers(one, other);
    } else if (left instanceof UUID one && right instanceof UUID other) {
      return one.toString().compareTo(other.toString());
    } else if (isPlain(left)) {
      return ((Comparable<Object>) left).compareTo(right);
    }
    List<?> first = partsOf(left);
    List<?> second = partsOf(right);
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      int order = compare(first.get(i), second.get(i), nullsLow);
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(first.size(), second.size());
  }

  /** By code point: Java's order puts the characters past U+FFFF before U+E000. */
  private static int compareText(String left, String right) {
    for (int i = 0, end = Math.min(left.length(), right.length()); i < end; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return left.codePointAt(i) - right.codePointAt(i);
      }
    }
    return left.length() - right.length();
  }

  @SuppressWarnings("unchecked") // Each class of numbers compares with itself.
  private static int compareNumbers(Number left, Number right) {
    if (left instanceof Double
        || left instanceof Float
        || right instanceof Double
        || right instanceof Float) {
      return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
    }
    return left.getClass() == right.getClass()
        ? ((Comparable<Number>) left).compareTo(right)
        : SqlFunctions.toBigDecimal(left).compareTo(SqlFunctions.toBigDecimal(right));
  }

  private static boolean isPlain(Object value) {
    return value instanceof Comparable && !(value instanceof List);
  }

  /**
   * The fields of a struct, the elements of an array, or the entries of a map in the order of their
   * keys.
   */
  static List<?> partsOf(Object value) {
    if (value instanceof Object[] fields) {
      return Arrays.asList(fields);
    } else if (value instanceof List<?> elements) {
      return elements;
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
          .sorted((left, right) -> compare(left, right, true))
          .toList();
    } else if (value.getClass().isArray()) {
      return Primitive.asList(value);
    }
    // A table of Java objects has a struct as an object with public fields.
    List<String> names =
        Arrays.stream(value.getClass().getFields())
            .filter(field -> !java.lang.reflect.Modifier.isStatic(field.getModifiers()))
            .map(Field::getName)
            .toList();
    return names.isEmpty()
        ? List.of(value.toString())
        : Lists.transform(names, name -> SqlFunctions.structAccess(value, -1, name));
  }

  private static int hash(@Nullable Object value) {
    if (value == null || isPlain(value)) {
      return value instanceof Number number
          ? Double.hashCode(number.doubleValue() + 0.0)
          : Objects.hashCode(value);
    }
    int hash = 1;
    for (Object part : partsOf(value)) {
      hash = hash * 31 + hash(part);
    }
    return hash;
  }

  @Override
  public int compareTo(NestedKey other) {
    return compare(value, other.value, nullsLow);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NestedKey key && compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return hash(value);
  }
}

package dev.aragonite.calcite.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spark's functions on arrays and structs that Calcite lacks. A NULL operand gives NULL. */
public final class CollectionFunctions {
  private static final int LONGEST_SEQUENCE = 10_000_000;

  private CollectionFunctions() {}

  /** Unlike Calcite's ROW, it is not NULL when all its fields are. */
  public static Object struct(@Nullable Object... fields) {
    return fields;
  }

  /** Counts from 1, or back from -1. */
  public static @Nullable Object elementAt(@Nullable Object array, @Nullable Object index) {
    if (array instanceof List<?> elements
        && index instanceof Integer position
        && Math.abs((long) position) > elements.size()) {
      throw new IllegalArgumentException(
          "element_at: an array of " + elements.size() + " elements has none at " + position);
    }
    return tryElementAt(array, index);
  }

  public static @Nullable Object tryElementAt(@Nullable Object array, @Nullable Object index) {
    return array instanceof List<?> elements && index instanceof Integer position
        ? get(array, offset(elements, position))
        : null;
  }

  private static int offset(List<?> elements, int position) {
    if (position == 0) {
      throw new IllegalArgumentException(
          "The positions of an array count from 1, or back from -1, so 0 is none");
    }
    return position > 0 ? position - 1 : elements.size() + position;
  }

  /** Counts from 0. */
  public static @Nullable Object get(@Nullable Object array, @Nullable Object index) {
    return array instanceof List<?> elements
            && index instanceof Integer offset
            && offset >= 0
            && offset < elements.size()
        ? elements.get(offset)
        : null;
  }

  public static @Nullable Object flatten(@Nullable Object array) {
    if (!(array instanceof List<?> parts)) {
      return null;
    }
    List<@Nullable Object> all = new ArrayList<>();
    for (Object part : parts) {
      if (part == null) {
        return null;
      }
      all.addAll((List<?>) part);
    }
    return all;
  }

  public static @Nullable Object mapEntries(@Nullable Object map) {
    return map instanceof Map<?, ?> entries
        ? entries.entrySet().stream()
            .map(entry -> struct(entry.getKey(), entry.getValue()))
            .toList()
        : null;
  }

  public static @Nullable Object slice(
      @Nullable Object array, @Nullable Object start, @Nullable Object length) {
    if (!(array instanceof List<?> elements
        && start instanceof Integer position
        && length instanceof Integer count)) {
      return null;
    } else if (count < 0) {
      throw new IllegalArgumentException("slice: the length " + count + " is negative");
    }
    int from = offset(elements, position);
    return from < 0 || from >= elements.size()
        ? List.of()
        : new ArrayList<>(elements.subList(from, from + Math.min(count, elements.size() - from)));
  }

  /** Splits at a regular expression, into at most as many parts as a positive limit says. */
  public static @Nullable Object split(
      @Nullable Object text, @Nullable Object pattern, @Nullable Object... limit) {
    Object most = limit.length == 0 ? Integer.valueOf(-1) : limit[0];
    if (!(text instanceof String whole
        && pattern instanceof String separator
        && most instanceof Integer count)) {
      return null;
    } else if (separator.isEmpty() && !whole.isEmpty()) {
      return whole
          .codePoints()
          .limit(count > 0 ? count : whole.length())
          .mapToObj(Character::toString)
          .toList();
    }
    return Arrays.asList(whole.split(separator, count > 0 ? count : -1));
  }

  /** From the first bound to the second, by a step that is 1 or -1 unless it is given. */
  public static @Nullable Object sequence(
      @Nullable Object from, @Nullable Object to, @Nullable Object... by) {
    if (!(from instanceof Number first && to instanceof Number last)
        || (by.length > 0 && by[0] == null)) {
      return null;
    }
    long distance = Math.subtractExact(last.longValue(), first.longValue());
    long step =
        by.length > 0 && by[0] instanceof Number given ? given.longValue() : Long.signum(distance);
    if (distance != 0 && Long.signum(step) != Long.signum(distance)) {
      throw new IllegalArgumentException(
          "sequence: a step of " + step + " does not lead from " + first + " to " + last);
    }
    long steps = distance == 0 ? 0 : distance / step;
    if (steps < 0 || steps >= LONGEST_SEQUENCE) {
      throw new IllegalArgumentException(
          "sequence: the result is past the limit of " + LONGEST_SEQUENCE + " elements");
    }
    java.util.stream.LongStream values =
        java.util.stream.LongStream.rangeClosed(0, steps).map(i -> first.longValue() + i * step);
    return first instanceof Long
        ? values.boxed().toList()
        : values.mapToObj(Math::toIntExact).toList();
  }

  public static Object orEmpty(@Nullable Object array) {
    return array == null ? List.of() : array;
  }
}

package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.NestedTypes;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.NamedExpression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Spark's functions on arrays. Elements are compared as in SQL, but NULL is equal to NULL. */
public final class Elements {
  static final int LONGEST = 10_000_000;
  static final Comparator<@Nullable Object> ORDER =
      (left, right) -> keyOf(left).compareTo(keyOf(right));

  private Elements() {}

  static NestedKey keyOf(@Nullable Object value) {
    return NestedKey.of(Collections.singletonList(value));
  }

  static boolean same(@Nullable Object left, @Nullable Object right) {
    return ORDER.compare(left, right) == 0;
  }

  static void checkLength(double length) {
    checkArgument(length <= LONGEST, "The array would be past the limit of %s elements", LONGEST);
  }

  public static List<?> of(@Nullable Object... elements) {
    return Arrays.asList(elements);
  }

  public static List<?> orEmpty(@Nullable List<?> array) {
    return array == null ? List.of() : array;
  }

  /** Counts from 0. */
  public static @Nullable Object at(List<?> array, long offset) {
    checkArgument(
        offset >= 0 && offset < array.size(),
        "An array of %s elements has none at index %s",
        array.size(),
        offset);
    return array.get((int) offset);
  }

  public static @Nullable Object get(List<?> array, int offset) {
    return offset >= 0 && offset < array.size() ? array.get(offset) : null;
  }

  /** Counts from 1, or back from -1. */
  public static @Nullable Object elementAt(List<?> array, int position) {
    checkArgument(
        Math.abs((long) position) <= array.size(),
        "An array of %s elements has none at %s",
        array.size(),
        position);
    return tryElementAt(array, position);
  }

  public static @Nullable Object tryElementAt(List<?> array, int position) {
    return get(array, offset(array, position));
  }

  private static int offset(List<?> array, int position) {
    checkArgument(
        position != 0, "The positions of an array count from 1, or back from -1, so 0 is none");
    return position > 0 ? position - 1 : array.size() + position;
  }

  public static List<?> slice(List<?> array, int position, int count) {
    checkArgument(count >= 0, "slice: the length %s is negative", count);
    int from = offset(array, position);
    return from < 0 ? List.of() : array.stream().skip(from).limit(count).toList();
  }

  public static List<?> concat(List<?>... arrays) {
    return Stream.of(arrays).flatMap(List::stream).toList();
  }

  public static @Nullable List<?> flatten(List<?> arrays) {
    return hasNull(arrays) ? null : concat(arrays.toArray(new List<?>[0]));
  }

  public static List<?> append(List<?> array, @Nullable Object element) {
    return insert(array, -1, element);
  }

  public static List<?> prepend(List<?> array, @Nullable Object element) {
    return insert(array, 1, element);
  }

  /** The element gets that position in the result, which is padded with NULLs if need be. */
  public static List<?> insert(List<?> array, int position, @Nullable Object element) {
    checkLength(Math.abs((double) position));
    List<@Nullable Object> result = new ArrayList<>(array);
    result.addAll(
        position > 0 ? result.size() : 0,
        Collections.nCopies(Math.max(0, Math.abs(position) - 1 - array.size()), null));
    result.add(offset(result, position) + (position < 0 ? 1 : 0), element);
    return result;
  }

  public static List<?> repeat(@Nullable Object element, int count) {
    checkLength(count);
    return Collections.nCopies(Math.max(0, count), element);
  }

  public static List<?> reverse(List<?> array) {
    return Lists.reverse(array);
  }

  public static List<?> shuffle(List<?> array) {
    List<?> copy = new ArrayList<>(array);
    Collections.shuffle(copy);
    return copy;
  }

  public static List<?> sort(List<?> array, boolean ascending) {
    return array.stream().sorted(ascending ? ORDER : ORDER.reversed()).toList();
  }

  public static List<?> compact(List<?> array) {
    return array.stream().filter(Objects::nonNull).toList();
  }

  static boolean hasNull(List<?> array) {
    return array.stream().anyMatch(Objects::isNull);
  }

  public static @Nullable Boolean contains(List<?> array, Object element) {
    return position(array, element) > 0 ? Boolean.TRUE : hasNull(array) ? null : Boolean.FALSE;
  }

  public static int position(List<?> array, Object element) {
    return Iterables.indexOf(array, each -> same(each, element)) + 1;
  }

  public static List<?> remove(List<?> array, Object element) {
    return array.stream().filter(each -> !same(each, element)).toList();
  }

  public static List<?> distinct(List<?> array) {
    return except(array, List.of());
  }

  public static List<?> except(List<?> array, List<?> others) {
    Set<NestedKey> seen = keysOf(others);
    return array.stream().filter(each -> seen.add(keyOf(each))).toList();
  }

  public static List<?> intersect(List<?> array, List<?> others) {
    Set<NestedKey> wanted = keysOf(others);
    return array.stream().filter(each -> wanted.remove(keyOf(each))).toList();
  }

  private static Set<NestedKey> keysOf(List<?> array) {
    return new HashSet<>(Lists.transform(array, Elements::keyOf));
  }

  public static @Nullable Boolean overlap(List<?> left, List<?> right) {
    boolean unknown = !left.isEmpty() && !right.isEmpty() && (hasNull(left) || hasNull(right));
    return !intersect(compact(left), right).isEmpty()
        ? Boolean.TRUE
        : unknown ? null : Boolean.FALSE;
  }

  public static String join(List<?> array, String separator) {
    return Joiner.on(separator).skipNulls().join(array);
  }

  public static String join(List<?> array, String separator, String forNull) {
    return Joiner.on(separator).useForNull(forNull).join(array);
  }

  public static @Nullable Object max(List<?> array) {
    return compact(array).stream().max(ORDER).orElse(null);
  }

  public static @Nullable Object min(List<?> array) {
    return compact(array).stream().min(ORDER).orElse(null);
  }

  public static @Nullable Object greatest(@Nullable Object... values) {
    return max(of(values));
  }

  public static @Nullable Object least(@Nullable Object... values) {
    return min(of(values));
  }

  /** A field is named after its array's column, or else by its position. */
  public static Expression zipped(CallSite site) {
    List<String> names = new ArrayList<>();
    List<RelDataType> fields = new ArrayList<>();
    for (Expression array : site.written()) {
      if (Kind.of(array) != Kind.ARRAY && Kind.of(array) != Kind.NULL) {
        throw site.mismatch();
      }
      names.add(
          array instanceof NamedExpression column
              ? column.name()
              : array instanceof GetField field ? field.name() : Integer.toString(names.size()));
      fields.add(
          site.types()
              .withNullability(
                  Objects.requireNonNullElse(array.dataType().getComponentType(), array.dataType()),
                  true));
    }
    return site.run(
        Elements.class,
        "zip",
        Builtins.arrayOf(
            NestedTypes.of(Kind.STRUCT, fields, names, site.types()), false, site.types()),
        site.written());
  }

  public static List<?> zip(List<?>... arrays) {
    return IntStream.range(0, Stream.of(arrays).mapToInt(List::size).max().orElse(0))
        .mapToObj(i -> Stream.of(arrays).map(array -> get(array, i)).toArray())
        .toList();
  }
}

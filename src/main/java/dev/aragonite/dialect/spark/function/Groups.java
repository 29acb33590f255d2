package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.unresolved.CallClause;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The aggregates that pick or gather values of a group. */
public final class Groups {
  private Groups() {}

  /** {@code first}, {@code last} and {@code any_value}, which may be told to skip NULLs. */
  public static Expression pick(CallSite site) {
    CallModifiers written = site.call().modifiers();
    boolean skips =
        (site.written().get(1).foldable() && Boolean.TRUE.equals(site.constant(1)))
            || Boolean.TRUE.equals(written.ignoreNulls());
    boolean last = site.name().startsWith("last");
    Expression value = site.operands().get(0);
    if (written.windowed() && site.clauses().isEmpty() && site.call().operator() == null) {
      return site.with(
              new CallModifiers(written.distinct(), false, skips ? Boolean.TRUE : null, true),
              List.of())
          .host(
              last ? SqlStdOperatorTable.LAST_VALUE : SqlStdOperatorTable.FIRST_VALUE,
              List.of(value));
    }
    return site.with(
            new CallModifiers(written.distinct(), false, null, written.windowed()), site.clauses())
        .run(
            Groups.class,
            last ? "last" : "first",
            site.resultType(),
            List.of(value, skips ? Literal.of(true, site.types()) : site.operands().get(1)));
  }

  public static @Nullable Object first(List<?> values, boolean skipsNulls) {
    return skipsNulls ? Iterables.find(values, Objects::nonNull, null) : values.get(0);
  }

  public static @Nullable Object last(List<?> values, boolean skipsNulls) {
    return first(Lists.reverse(values), skipsNulls);
  }

  /** NULLs are left out unless RESPECT NULLS is said, and no rows give an empty array. */
  public static Expression collect(CallSite site) {
    CallModifiers written = site.call().modifiers();
    boolean respects = Boolean.FALSE.equals(written.ignoreNulls());
    Expression all =
        site.with(
                new CallModifiers(written.distinct(), false, null, written.windowed()),
                site.clauses())
            .call(respects ? "$gather_all" : "$gather", site.operands());
    return site.call(
        "$or_empty",
        List.of(
            site.name().equals("collect_set") ? site.call("array_distinct", List.of(all)) : all));
  }

  public static List<?> gather(List<?> values) {
    return new ArrayList<>(values);
  }

  public static String join(List<?> values, @Nullable String separator) {
    return values.stream()
        .map(
            value ->
                value instanceof ByteString bytes
                    ? new String(bytes.getBytes(), StandardCharsets.ISO_8859_1)
                    : value.toString())
        .collect(Collectors.joining(separator == null ? "" : separator));
  }

  public static @Nullable Object maxBy(List<?> values, List<?> keys) {
    return maxBy(values, keys, 1).get(0);
  }

  public static List<?> maxBy(List<?> values, List<?> keys, int count) {
    return best(values, keys, count, Elements.ORDER.reversed());
  }

  public static @Nullable Object minBy(List<?> values, List<?> keys) {
    return minBy(values, keys, 1).get(0);
  }

  public static List<?> minBy(List<?> values, List<?> keys, int count) {
    return best(values, keys, count, Elements.ORDER);
  }

  /** Of equal keys, the later row wins. */
  private static List<?> best(
      List<?> values, List<?> keys, int count, Comparator<@Nullable Object> order) {
    checkArgument(
        count > 0 && count <= 100_000,
        "The number of values must be from 1 to 100000, not %s",
        count);
    Comparator<Integer> rows = (left, right) -> order.compare(keys.get(left), keys.get(right));
    return IntStream.range(0, keys.size())
        .boxed()
        .collect(Comparators.least(count, rows.thenComparing(Comparator.reverseOrder())))
        .stream()
        .map(values::get)
        .toList();
  }

  public static Expression orderedMode(CallSite site) {
    SortOrder key = key(site);
    return withoutOrder(site)
        .call("$mode", List.of(key.child(), Literal.of(!key.isDescending(), site.types())));
  }

  /** The one key of WITHIN GROUP. */
  static SortOrder key(CallSite site) {
    List<Expression> keys = CallClause.operandsOf(site.call(), CallClause.Role.WITHIN_GROUP);
    if (keys.size() != 1 || site.call().modifiers().distinct()) {
      throw site.invalid("needs WITHIN GROUP with exactly one key, and no DISTINCT");
    }
    return (SortOrder) keys.get(0);
  }

  static CallSite withoutOrder(CallSite site) {
    return site.with(
        site.call().modifiers(),
        site.clauses().stream()
            .filter(clause -> ((CallClause) clause).role() != CallClause.Role.WITHIN_GROUP)
            .toList());
  }

  /** Of equally frequent values, the lowest or the highest. */
  public static @Nullable Object mode(List<?> values, boolean lowest) {
    Multiset<NestedKey> counts = HashMultiset.create(Lists.transform(values, Elements::keyOf));
    return values.stream()
        .max(
            Comparator.comparingInt((Object value) -> counts.count(Elements.keyOf(value)))
                .thenComparing(lowest ? Elements.ORDER.reversed() : Elements.ORDER))
        .orElse(null);
  }
}

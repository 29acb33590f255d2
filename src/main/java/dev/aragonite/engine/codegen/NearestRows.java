package dev.aragonite.engine.codegen;

import dev.aragonite.tree.Nodes;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.function.Function2;
import org.apache.calcite.linq4j.function.Predicate2;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/** An ASOF join by binary search. Calcite's compares each pair of rows that have the same key. */
public final class NearestRows {
  private static final Method JOIN = GeneratedCalls.method(NearestRows.class, "join");

  private NearestRows() {}

  /** Our call, if the one given is Calcite's for such a join. */
  static @Nullable Expression inPlaceOf(
      Method method, Expression left, List<Expression> arguments) {
    return method.equals(BuiltInMethod.ASOF_JOIN.method)
        ? Expressions.call(JOIN, Nodes.concat(List.of(left), arguments))
        : null;
  }

  /**
   * Called by generated code.
   *
   * @param nearness puts NULLs first, and then the rows that match before those that do not
   */
  public static <L, R, K, T> Enumerable<?> join(
      Enumerable<L> left,
      Enumerable<R> right,
      Function1<L, @Nullable K> leftKey,
      Function1<R, @Nullable K> rightKey,
      Function2<L, @Nullable R, T> pair,
      Predicate2<L, R> matches,
      Comparator<R> nearness,
      boolean keepsLeft) {
    return RowSource.lazily(
        () -> {
          Map<K, List<R>> byKey = sortedByKey(right, rightKey, nearness);
          return left.selectMany(
              row -> {
                R nearest =
                    nearest(
                        byKey.getOrDefault(leftKey.apply(row), List.of()),
                        other -> matches.apply(row, other));
                return nearest != null || keepsLeft
                    ? Linq4j.singletonEnumerable(pair.apply(row, nearest))
                    : Linq4j.emptyEnumerable();
              });
        });
  }

  /** Of rows that are as near as each other, the first is kept. */
  private static <R, K> Map<K, List<R>> sortedByKey(
      Enumerable<R> rows, Function1<R, @Nullable K> keyOf, Comparator<R> order) {
    Map<K, Set<R>> sorted = new HashMap<>();
    for (R row : rows.toList()) {
      K key = keyOf.apply(row);
      if (key != null) {
        sorted.computeIfAbsent(key, unused -> new TreeSet<>(order)).add(row);
      }
    }
    Map<K, List<R>> lists = new HashMap<>();
    sorted.forEach((key, set) -> lists.put(key, new ArrayList<>(set)));
    return lists;
  }

  /** The last row that matches. The first is not searched, as it may have a NULL. */
  private static <R> @Nullable R nearest(List<R> rows, Predicate<R> matches) {
    int low = 1;
    int high = rows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (matches.test(rows.get(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return !rows.isEmpty() && matches.test(rows.get(low - 1)) ? rows.get(low - 1) : null;
  }
}

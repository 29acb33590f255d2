package dev.aragonite.engine.codegen;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.EqualityComparer;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.function.Function2;
import org.apache.calcite.linq4j.function.Predicate2;
import org.apache.calcite.linq4j.tree.ConstantExpression;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.util.BuiltInMethod;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of the unmatched right rows of a RIGHT or FULL join whose condition is more than its
 * keys. Calcite goes through all of them again for each left row.
 */
public final class UnmatchedRows {
  private static final Method JOIN = GeneratedCalls.method(UnmatchedRows.class, "join");

  /** Among the arguments of Calcite's method. */
  private static final int KEEPS_RIGHT = 5;

  private static final class Marked<T> {
    final T row;
    boolean matched;

    Marked(T row) {
      this.row = row;
    }
  }

  private UnmatchedRows() {}

  /** Our call, if the one given is Calcite's for such a join. */
  static @Nullable Expression inPlaceOf(
      Method method, Expression left, List<Expression> arguments) {
    if (!method.equals(BuiltInMethod.HASH_JOIN.method)
        || !arguments.get(KEEPS_RIGHT).equals(Expressions.constant(true))
        || Util.last(arguments) instanceof ConstantExpression) {
      return null;
    }
    List<Expression> ours = new ArrayList<>(arguments);
    ours.remove(KEEPS_RIGHT);
    ours.add(0, left);
    return Expressions.call(JOIN, ours);
  }

  /** Called by generated code. */
  public static <L, R, K, T> Enumerable<?> join(
      Enumerable<L> left,
      Enumerable<R> right,
      Function1<L, K> leftKey,
      Function1<R, K> rightKey,
      Function2<@Nullable L, @Nullable R, T> pair,
      EqualityComparer<K> keys,
      boolean keepsLeft,
      Predicate2<L, R> condition) {
    return RowSource.lazily(
        () -> {
          Enumerable<Marked<R>> marked = Linq4j.asEnumerable(right.select(Marked<R>::new).toList());
          Enumerable<T> matches =
              left.hashJoin(
                  marked,
                  leftKey,
                  each -> rightKey.apply(each.row),
                  (one, other) -> pair.apply(one, other == null ? null : other.row),
                  keys,
                  false,
                  keepsLeft,
                  (one, other) -> {
                    boolean holds = condition.apply(one, other.row);
                    other.matched |= holds;
                    return holds;
                  });
          return matches.concat(
              marked.where(each -> !each.matched).select(each -> pair.apply(null, each.row)));
        });
  }
}

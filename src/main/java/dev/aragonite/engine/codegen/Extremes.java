package dev.aragonite.engine.codegen;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.calcite.values.Comparisons;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * MIN, MAX, ARG_MIN, ARG_MAX and MODE in the order of {@link NestedKey}. Calcite's start from the
 * greatest finite number, and go by Java's order and equality.
 */
public final class Extremes {
  private Extremes() {}

  /** The function to run for an aggregate of some type: ours where needed, else itself. */
  public static SqlAggFunction inPlaceOf(SqlAggFunction function, RelDataType type) {
    SqlKind kind = function.getKind();
    if (kind == SqlKind.MODE) {
      return GeneratedCalls.aggregate(function.getName(), type, () -> code("commonest", 1));
    }
    boolean ofKey = kind == SqlKind.ARG_MIN || kind == SqlKind.ARG_MAX;
    boolean needed =
        (kind == SqlKind.MIN || kind == SqlKind.MAX || kind == SqlKind.ANY_VALUE)
            && (Comparisons.isOurs(type, type, false)
                || SqlTypeUtil.isArray(type)
                || type.isStruct());
    int sign = kind == SqlKind.MIN || kind == SqlKind.ARG_MIN ? -1 : 1;
    return ofKey || needed
        ? GeneratedCalls.aggregate(function.getName(), type, () -> code("best", sign))
        : function;
  }

  /** Called by generated code: the value and the key of the best row so far. */
  public static Object[] best(Object @Nullable [] best, Object value, Object key, int sign) {
    return best == null || Integer.signum(NestedKey.compare(key, best[1])) == sign
        ? new Object[] {value, key}
        : best;
  }

  /** Called by generated code: the first value to reach the best count, that count, and all. */
  @SuppressWarnings("unchecked")
  public static Object[] commonest(Object @Nullable [] best, Object value, Object key, int sign) {
    Multiset<NestedKey> seen = best == null ? HashMultiset.create() : (Multiset<NestedKey>) best[2];
    Object[] next = best(best, value, seen.add(NestedKey.of(key), 1), sign);
    return next == best ? next : new Object[] {value, next[1], seen};
  }

  private static Fold code(String step, int sign) {
    return new Fold(
        Object[].class,
        (best, row) ->
            Expressions.call(
                Extremes.class,
                step,
                best,
                Expressions.box(row.get(0)),
                Expressions.box(Util.last(row)),
                Expressions.constant(sign)),
        (best, type) ->
            EnumUtils.convert(Expressions.arrayIndex(best, Expressions.constant(0)), type));
  }
}

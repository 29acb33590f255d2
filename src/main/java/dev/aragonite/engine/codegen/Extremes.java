package dev.aragonite.engine.codegen;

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
 * MIN, MAX, ARG_MIN and ARG_MAX in the order of {@link NestedKey}. Calcite's start from the
 * greatest finite number, and go by Java's order.
 */
public final class Extremes {
  private Extremes() {}

  /** The function to run for an aggregate of some type: ours where needed, else itself. */
  public static SqlAggFunction inPlaceOf(SqlAggFunction function, RelDataType type) {
    SqlKind kind = function.getKind();
    boolean ofKey = kind == SqlKind.ARG_MIN || kind == SqlKind.ARG_MAX;
    boolean needed =
        (kind == SqlKind.MIN || kind == SqlKind.MAX || kind == SqlKind.ANY_VALUE)
            && (Comparisons.isOurs(type, type, false)
                || SqlTypeUtil.isArray(type)
                || type.isStruct());
    int sign = kind == SqlKind.MIN || kind == SqlKind.ARG_MIN ? -1 : 1;
    return ofKey || needed
        ? GeneratedCalls.aggregate(function.getName(), type, () -> code(sign))
        : function;
  }

  /** Called by generated code: the value and the key of the best row so far. */
  public static Object[] best(Object @Nullable [] best, Object value, Object key, int sign) {
    return best == null || Integer.signum(NestedKey.compare(key, best[1])) == sign
        ? new Object[] {value, key}
        : best;
  }

  private static Fold code(int sign) {
    return new Fold(
        Object[].class,
        (best, row) ->
            Expressions.call(
                Extremes.class,
                "best",
                best,
                Expressions.box(row.get(0)),
                Expressions.box(Util.last(row)),
                Expressions.constant(sign)),
        (best, type) ->
            EnumUtils.convert(Expressions.arrayIndex(best, Expressions.constant(0)), type));
  }
}

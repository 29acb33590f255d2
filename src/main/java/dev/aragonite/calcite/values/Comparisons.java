package dev.aragonite.calcite.values;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN_OR_EQUAL;

import dev.aragonite.calcite.runtime.NestedKey;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.Utilities;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/** Comparisons and comparators that follow {@link NestedKey}'s order, where Calcite has Java's. */
public final class Comparisons {
  private static final Set<String> COMPARATORS =
      Set.of("compare", "compareNullsFirst", "compareNullsLast");

  private Comparisons() {}

  /**
   * Whether Java's operators are wrong for two types: they find NaN unequal to itself, order a UUID
   * by signed halves, and order text by UTF-16 units.
   */
  public static boolean isOurs(RelDataType left, RelDataType right, boolean equality) {
    if (Numbers.isPlain(left) && Numbers.isPlain(right)) {
      return SqlTypeUtil.isApproximateNumeric(left) || SqlTypeUtil.isApproximateNumeric(right);
    } else if (SqlTypeUtil.isCharacter(left) && SqlTypeUtil.isCharacter(right)) {
      SqlCollation collation = left.getCollation();
      return !equality && (collation == null || collation.getCollator() == null);
    }
    return left.getSqlTypeName() == SqlTypeName.UUID && right.getSqlTypeName() == SqlTypeName.UUID;
  }

  /** Our call for one by which a sort or a window compares two keys, or null for any other. */
  public static @Nullable Expression inPlaceOf(Method method, List<Expression> arguments) {
    if (arguments.size() != 2) {
      return null;
    } else if (method.equals(BuiltInMethod.NULLS_COMPARATOR.method)) {
      return Expressions.call(Comparisons.class, "comparator", arguments);
    }
    Class<?> key = method.getParameterTypes()[0];
    return method.getDeclaringClass() == Utilities.class
            && COMPARATORS.contains(method.getName())
            && (key == Comparable.class || key == double.class || key == float.class)
        ? Expressions.call(
            Comparisons.class,
            "order",
            Expressions.box(arguments.get(0)),
            Expressions.box(arguments.get(1)),
            Expressions.constant(method.getName().endsWith("First")))
        : null;
  }

  public static int order(@Nullable Object left, @Nullable Object right, boolean nullsFirst) {
    return NestedKey.compare(left, right, nullsFirst);
  }

  public static Comparator<@Nullable Object> comparator(boolean nullsFirst, boolean descending) {
    return descending
        ? (left, right) -> order(right, left, !nullsFirst)
        : (left, right) -> order(left, right, nullsFirst);
  }

  public static boolean holds(Object left, Object right, SqlKind comparison) {
    return holdsOfNulls(left, right, comparison);
  }

  public static boolean holdsOfNulls(
      @Nullable Object left, @Nullable Object right, SqlKind comparison) {
    int order = order(left, right, false);
    return switch (comparison) {
      case EQUALS, IS_NOT_DISTINCT_FROM -> order == 0;
      case LESS_THAN -> order < 0;
      case LESS_THAN_OR_EQUAL -> order <= 0;
      case GREATER_THAN -> order > 0;
      case GREATER_THAN_OR_EQUAL -> order >= 0;
      default -> order != 0;
    };
  }

  public static @Nullable Boolean quantified(
      Object value, List<?> elements, SqlKind comparison, boolean all) {
    boolean unknown = false;
    for (Object element : elements) {
      unknown |= element == null;
      if (element != null && holds(value, element, comparison) != all) {
        return !all;
      }
    }
    return unknown ? null : all;
  }
}

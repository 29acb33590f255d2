package dev.aragonite.catalog;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** The functions and operators of the host's operator table. */
public interface FunctionRegistry {
  /** The aggregate or window function that the call names, or null if it names none. */
  @Nullable SqlOperator aggregateOf(UnresolvedFunction call);

  default boolean isAggregate(UnresolvedFunction call) {
    return aggregateOf(call) != null;
  }

  /** The call that a bare name such as CURRENT_DATE stands for, or null. */
  @Nullable Expression withoutParentheses(UnresolvedAttribute name);
}

package dev.aragonite.catalog;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The functions and operators of a profile and of the host's operator table. */
@API(status = API.Status.STABLE)
public interface FunctionRegistry {
  /** What a call by name stands for in the profile, which may be an error; else the node itself. */
  default Expression bind(Expression node) {
    return node;
  }

  /** Whether the name of the call means anything, whatever its arguments. */
  boolean exists(UnresolvedFunction call);

  /** Whether the host's own table has the call's operator, where the functions are the host's. */
  default boolean lists(UnresolvedFunction call) {
    return exists(call);
  }

  /** The error for a call that does not exist, with the name that was probably meant. */
  Diagnostic notFound(UnresolvedFunction call);

  /** The aggregate or window function that the call names, or null if it names none. */
  @Nullable SqlOperator aggregateOf(UnresolvedFunction call);

  /** The names of the parameters of each of the host's functions that the call may mean. */
  List<List<String>> parameterNames(UnresolvedFunction call);

  default boolean isAggregate(UnresolvedFunction call) {
    return aggregateOf(call) != null;
  }

  /** The call that a bare name such as CURRENT_DATE stands for, or null. */
  @Nullable Expression withoutParentheses(UnresolvedAttribute name);
}

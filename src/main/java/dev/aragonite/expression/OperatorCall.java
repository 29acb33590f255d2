package dev.aragonite.expression;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apiguardian.api.API;

/** A typed expression that applies one of the host's scalar operators to its children. */
@API(status = API.Status.STABLE)
public interface OperatorCall {
  SqlOperator operator();

  @API(status = API.Status.INTERNAL)
  Implementation implementation();

  /** Whether the expression is a typed call of an operator of the kind. */
  static boolean isA(Expression expression, SqlKind kind) {
    // Most expressions are leaves, and testing for an interface that a class lacks is slow.
    return !(expression instanceof Attribute || expression instanceof Literal)
        && expression instanceof OperatorCall call
        && call.operator().getKind() == kind;
  }
}

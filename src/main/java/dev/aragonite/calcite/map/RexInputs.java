package dev.aragonite.calcite.map;

import dev.aragonite.expression.Expression;
import org.apache.calcite.rex.RexNode;
import org.apiguardian.api.API;

/** Gives the expressions whose meaning depends on the operator: columns and subqueries. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface RexInputs {
  RexNode map(Expression expression);
}

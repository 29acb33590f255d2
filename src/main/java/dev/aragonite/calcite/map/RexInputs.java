package dev.aragonite.calcite.map;

import dev.aragonite.expression.Expression;
import org.apache.calcite.rex.RexNode;

/** Gives the expressions whose meaning depends on the operator: columns and subqueries. */
@FunctionalInterface
public interface RexInputs {
  RexNode map(Expression expression);
}

package dev.aragonite.engine.codegen;

import org.apache.calcite.linq4j.tree.BlockStatement;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.FunctionExpression;
import org.apache.calcite.linq4j.tree.Shuttle;
import org.apache.calcite.linq4j.tree.Types;

/** A shuttle that keeps the interface of a function whose body it changes; Calcite's guesses. */
class TypedShuttle extends Shuttle {
  @Override
  @SuppressWarnings({"rawtypes", "unchecked"})
  public Expression visit(FunctionExpression function, BlockStatement body) {
    return body == function.body
        ? function
        : Expressions.lambda((Class) Types.toClass(function.type), body, function.parameterList);
  }
}

package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.InputRow;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A formula that uses some operands many times, and holds each once, so that nesting does not
 * multiply their size. The children are the operands and then the body, which reads nothing else.
 */
public final class Let extends Expression {
  private final Implementation implementation;

  public Let(Origin origin, List<Expression> operandsAndBody, Implementation implementation) {
    super(origin, operandsAndBody, 0);
    this.implementation = implementation;
  }

  /** What stands in the body for the operand at a position. */
  public static Expression variable(int position, Expression operand) {
    return new LambdaVariable(operand.origin(), "$" + position, position, operand.dataType());
  }

  @Override
  protected RelDataType deriveType() {
    return Util.last(children()).dataType();
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return implementation.evaluate(this, row);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new Let(origin(), newChildren, implementation);
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }
}

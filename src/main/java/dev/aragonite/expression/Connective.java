package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** AND or OR of any number of conditions, typed. */
public final class Connective extends Expression implements OperatorCall {
  private final SqlOperator operator;
  private final RelDataType type;
  private final Implementation implementation;

  public Connective(
      Origin origin,
      SqlOperator operator,
      List<Expression> operands,
      RelDataType type,
      Implementation implementation) {
    super(origin, operands, 0);
    this.operator = operator;
    this.type = type;
    this.implementation = implementation;
  }

  @Override
  public SqlOperator operator() {
    return operator;
  }

  @Override
  public Implementation implementation() {
    return implementation;
  }

  @Override
  public RelDataType dataType() {
    return type;
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return implementation.evaluate(this, row);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return keepsChildTypes(newChildren)
        ? new Connective(origin(), operator, newChildren, type, implementation)
        : UnresolvedFunction.of(origin(), operator, newChildren);
  }

  @Override
  protected List<?> arguments() {
    return List.of(operator.getKind());
  }

  @Override
  public void print(TreePrinter out) {
    CallPrinter.print(out, operator, children());
  }
}

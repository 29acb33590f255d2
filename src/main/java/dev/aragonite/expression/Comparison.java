package dev.aragonite.expression;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** One of {@code = <> < <= > >=}, typed. */
public final class Comparison extends BinaryExpression implements OperatorCall {
  private final SqlOperator operator;
  private final Implementation implementation;

  public Comparison(
      Origin origin,
      SqlOperator operator,
      Expression left,
      Expression right,
      RelDataType type,
      Implementation implementation) {
    this(origin, operator, FixedList.of(left, right), type, implementation);
  }

  /** Makes a comparison of the two operands in a list. */
  public Comparison(
      Origin origin,
      SqlOperator operator,
      List<Expression> operands,
      RelDataType type,
      Implementation implementation) {
    super(origin, operands, 0, type);
    this.operator = operator;
    this.implementation = implementation;
  }

  public static boolean isComparison(SqlKind kind) {
    return switch (kind) {
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          true;
      default -> false;
    };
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
  public String symbol() {
    return operator.getName();
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return implementation.evaluate(this, row);
  }

  @Override
  protected Expression withOperands(Expression newLeft, Expression newRight) {
    return keepsChildTypes(List.of(newLeft, newRight))
        ? new Comparison(origin(), operator, newLeft, newRight, dataType(), implementation)
        : UnresolvedFunction.of(origin(), operator, newLeft, newRight);
  }

  @Override
  protected int ownHash() {
    return operator.getKind().ordinal();
  }

  @Override
  protected List<?> arguments() {
    return List.of(operator.getKind());
  }
}

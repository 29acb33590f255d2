package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An operator, with its type, over any number of operands. */
@API(status = API.Status.STABLE)
public abstract class TypedCall extends Expression implements OperatorCall {
  private final SqlOperator operator;
  private final Implementation implementation;

  TypedCall(
      Origin origin,
      SqlOperator operator,
      List<Expression> operands,
      RelDataType type,
      Implementation implementation,
      long ownKinds) {
    super(origin, operands, ownKinds, type);
    this.operator = operator;
    this.implementation = implementation;
  }

  @Override
  public final SqlOperator operator() {
    return operator;
  }

  @Override
  @API(status = API.Status.INTERNAL)
  public final Implementation implementation() {
    return implementation;
  }

  @Override
  public final @Nullable Object eval(InputRow row) {
    return implementation.evaluate(this, row);
  }
}

package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** {@code TABLE(f(...))}. The children are the tables and cursors among the arguments. */
public final class UnresolvedTableFunction extends UnresolvedClosedPlan {
  private final List<String> name;
  private final @Nullable SqlOperator operator;

  /**
   * Makes the operator.
   *
   * @param operator the function, where the syntax tells it
   */
  public UnresolvedTableFunction(
      Origin origin,
      List<String> name,
      @Nullable SqlOperator operator,
      List<Expression> arguments,
      List<LogicalPlan> inputs) {
    super(origin, arguments, inputs, NodeKind.TABLE_FUNCTION.bit());
    this.name = name;
    this.operator = operator;
  }

  public UnresolvedFunction call() {
    return new UnresolvedFunction(origin(), name, operator, expressions(), CallModifiers.NONE);
  }

  @Override
  public String clauseName() {
    return "the arguments of a table function";
  }

  @Override
  public UnresolvedTableFunction copy(
      List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new UnresolvedTableFunction(origin(), name, operator, newExpressions, newChildren);
  }

  @Override
  protected List<?> details() {
    return List.of(String.join(".", name));
  }
}

package dev.aragonite.plan.write;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * UPDATE, DELETE or MERGE, until the values of SET, its expressions, have been fitted to the table.
 * The child is the target under any WHERE, or for MERGE the join of the source to the target.
 */
public final class UnresolvedUpdate extends UnresolvedUnaryPlan {
  private final TableWrite.Operation operation;
  private final List<UnresolvedAttribute> columns;

  public UnresolvedUpdate(
      Origin origin,
      TableWrite.Operation operation,
      List<UnresolvedAttribute> columns,
      List<Expression> values,
      LogicalPlan child) {
    super(origin, values, child, 0);
    this.operation = operation;
    this.columns = columns;
  }

  public TableWrite.Operation operation() {
    return operation;
  }

  public List<UnresolvedAttribute> columns() {
    return columns;
  }

  @Override
  public String clauseName() {
    return "SET";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedUpdate(origin(), operation, columns, newExpressions, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(operation, columns);
  }
}

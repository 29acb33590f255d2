package dev.aragonite.plan.write;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * MERGE's INSERT clause, over the join of the source to the target. Its values see only the source.
 */
public final class UnresolvedMergeInsert extends UnresolvedUnaryPlan {
  private final List<UnresolvedAttribute> columns;

  public UnresolvedMergeInsert(
      Origin origin, List<UnresolvedAttribute> columns, List<Expression> values, LogicalPlan join) {
    super(origin, values, join, 0);
    this.columns = columns;
  }

  public List<UnresolvedAttribute> columns() {
    return columns;
  }

  @Override
  public Scope inputScope() {
    return child() instanceof Join join ? join.left().scope() : child().scope();
  }

  @Override
  public String clauseName() {
    return "VALUES";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedMergeInsert(origin(), columns, newExpressions, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(columns);
  }
}

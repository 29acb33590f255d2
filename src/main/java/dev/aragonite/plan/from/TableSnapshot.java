package dev.aragonite.plan.from;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.QualifiedRows;
import dev.aragonite.plan.Scope;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The rows that a temporal table had at one time. */
public final class TableSnapshot extends QualifiedRows {
  private final boolean checked;

  public TableSnapshot(Origin origin, Expression time, LogicalPlan child, boolean checked) {
    super(origin, List.of(time), child, 0);
    this.checked = checked;
  }

  public Expression time() {
    return expressions().get(0);
  }

  /** The time may come from the left side of a join, but not from the table itself. */
  @Override
  public Scope inputScope() {
    return Scope.EMPTY;
  }

  @Override
  protected boolean isComplete() {
    return checked;
  }

  @Override
  public String clauseName() {
    return "FOR SYSTEM_TIME AS OF";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new TableSnapshot(origin(), newExpressions.get(0), newChild, checked);
  }
}

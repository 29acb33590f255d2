package dev.aragonite.plan.from;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.QualifiedRows;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** SELECT STREAM: the rows that are added to its child as time passes. */
public final class Delta extends QualifiedRows {
  public Delta(Origin origin, LogicalPlan child) {
    super(origin, List.of(), child, NodeKind.STREAM.bit());
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Delta(origin(), newChild);
  }
}

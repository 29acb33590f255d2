package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/**
 * The right side of a join or a set operation that was bound before, and so may have the ids of the
 * left side's columns. SQL has none: each of its relations is bound once.
 */
public final class ReusedPlan extends UnresolvedUnaryPlan {
  private final LogicalPlan left;

  public ReusedPlan(LogicalPlan right, LogicalPlan left) {
    super(right.origin(), List.of(), right, NodeKind.REUSED_PLAN.bit());
    this.left = left;
  }

  /** Whether both sides give a column under one id. */
  public boolean clashes() {
    return child().output().stream().anyMatch(column -> left.positionOf(column.exprId()) >= 0);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new ReusedPlan(newChild, left);
  }
}

package dev.aragonite.plan.from;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.QualifiedRows;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * A table argument with PARTITION BY or ORDER BY. The expressions are the partition keys and then
 * the {@code SortOrder}s.
 */
public final class PartitionedTable extends QualifiedRows {
  public PartitionedTable(Origin origin, List<Expression> keys, LogicalPlan child) {
    super(origin, keys, child, 0);
  }

  @Override
  public String clauseName() {
    return "PARTITION BY";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new PartitionedTable(origin(), newExpressions, newChild);
  }
}

package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** {@code EXTEND (name type, ...)}. Each expression is an alias of a NULL of the column's type. */
public final class UnresolvedExtension extends UnresolvedUnaryPlan {
  private final ImmutableBitSet notNull;

  public UnresolvedExtension(
      Origin origin, List<Expression> columns, ImmutableBitSet notNull, LogicalPlan table) {
    super(origin, columns, table, 0);
    this.notNull = notNull;
  }

  public boolean isNullable(int column) {
    return !notNull.get(column);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedExtension(origin(), newExpressions, notNull, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(notNull);
  }
}

package dev.aragonite.plan;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;

/** Appends computed columns, which are read by id and which no name reaches. */
public final class Extend extends PassThroughPlan {
  public Extend(Origin origin, List<Alias> columns, LogicalPlan child) {
    super(origin, columns, child, 0);
  }

  @Override
  public List<Alias> appended() {
    return asAliases(expressions());
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Extend(origin(), asAliases(newExpressions), newChild);
  }
}

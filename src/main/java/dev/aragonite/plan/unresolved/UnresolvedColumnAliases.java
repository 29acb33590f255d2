package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The {@code (a, b)} of {@code AS t(a, b)}. */
public final class UnresolvedColumnAliases extends UnresolvedUnaryPlan {
  private final String relationName;
  private final List<String> names;

  public UnresolvedColumnAliases(
      Origin origin, String relationName, List<String> names, LogicalPlan child) {
    super(origin, List.of(), child, 0);
    this.relationName = relationName;
    this.names = names;
  }

  public String relationName() {
    return relationName;
  }

  public List<String> names() {
    return names;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedColumnAliases(origin(), relationName, names, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(relationName, names);
  }
}

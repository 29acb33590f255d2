package dev.aragonite.plan.unresolved;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.plan.from.Hint;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The hints of a SELECT or of a table, as they were written. */
public final class UnresolvedHint extends UnresolvedUnaryPlan {
  private final List<Hint> hints;

  public UnresolvedHint(Origin origin, List<Hint> hints, LogicalPlan child) {
    super(origin, List.of(), child, NodeKind.HINT.bit());
    this.hints = List.copyOf(hints);
  }

  public List<Hint> hints() {
    return hints;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedHint(origin(), hints, newChild);
  }

  @Override
  protected List<?> details() {
    return Lists.transform(hints, Hint::toString);
  }
}

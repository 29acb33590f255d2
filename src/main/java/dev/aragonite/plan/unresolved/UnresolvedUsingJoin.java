package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** USING or NATURAL, over a {@link Join} that has no condition yet. */
public final class UnresolvedUsingJoin extends UnresolvedUnaryPlan {
  private final @Nullable List<UnresolvedAttribute> keys;

  /**
   * Makes the operator.
   *
   * @param keys null for NATURAL
   */
  public UnresolvedUsingJoin(
      Origin origin, @Nullable List<UnresolvedAttribute> keys, LogicalPlan join) {
    super(origin, List.of(), join, 0);
    this.keys = keys;
  }

  public @Nullable List<UnresolvedAttribute> keys() {
    return keys;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedUsingJoin(origin(), keys, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(keys == null ? "NATURAL" : keys);
  }
}

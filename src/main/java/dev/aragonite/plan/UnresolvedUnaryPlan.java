package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;

/** An operator that a rule replaces; it is never resolved and has no columns. */
public abstract class UnresolvedUnaryPlan extends UnaryPlan {
  protected UnresolvedUnaryPlan(
      Origin origin, List<? extends Expression> expressions, LogicalPlan child, long ownKinds) {
    super(origin, expressions, child, ownKinds);
  }

  @Override
  protected final List<Attribute> deriveOutput() {
    return List.of();
  }

  @Override
  protected final boolean isComplete() {
    return false;
  }
}

package dev.aragonite.plan.from;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** Gives its child's rows and names as they are, and has hints for the RelNodes made from it. */
public final class ResolvedHint extends UnaryPlan {
  private final List<Hint> hints;

  public ResolvedHint(Origin origin, List<Hint> hints, LogicalPlan child) {
    super(origin, List.of(), child, NodeKind.HINT.bit());
    this.hints = List.copyOf(hints);
  }

  public List<Hint> hints() {
    return hints;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return child().output();
  }

  @Override
  public int positionOf(ExprId id) {
    return child().positionOf(id);
  }

  @Override
  protected Scope deriveScope() {
    return child().scope();
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new ResolvedHint(origin(), hints, newChild);
  }

  @Override
  protected List<?> details() {
    return Lists.transform(hints, Hint::toString);
  }
}

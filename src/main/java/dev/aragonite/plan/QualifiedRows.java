package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;

/** An item of FROM that gives some of its child's rows, under the child's names. */
public abstract class QualifiedRows extends UnaryPlan {
  protected QualifiedRows(
      Origin origin, List<? extends Expression> expressions, LogicalPlan child, long ownKinds) {
    super(origin, expressions, child, ownKinds);
  }

  @Override
  protected final List<Attribute> deriveOutput() {
    return child().output();
  }

  @Override
  public final int positionOf(ExprId id) {
    return child().positionOf(id);
  }

  @Override
  protected final Scope deriveScope() {
    return child().scope();
  }
}

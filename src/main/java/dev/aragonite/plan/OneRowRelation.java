package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The one row, of no columns, that a SELECT without FROM reads. */
public final class OneRowRelation extends LeafPlan {
  public OneRowRelation(Origin origin) {
    super(origin, NodeKind.ONE_ROW.bit());
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return List.of();
  }

  @Override
  protected Scope deriveScope() {
    return Scope.EMPTY;
  }
}

package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The one row, of no columns, that a SELECT without FROM reads. */
public final class OneRowRelation extends LeafPlan {
  public OneRowRelation(Origin origin) {
    super(origin, 0);
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return List.of();
  }
}

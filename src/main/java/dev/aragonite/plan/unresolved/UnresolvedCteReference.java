package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.Cte;
import dev.aragonite.plan.LeafPlan;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** A name that is known to mean a common table expression, whose columns are not known yet. */
public final class UnresolvedCteReference extends LeafPlan {
  private final Cte cte;
  private final boolean insideDefinition;

  public UnresolvedCteReference(Origin origin, Cte cte, boolean insideDefinition) {
    super(origin, 0);
    this.cte = cte;
    this.insideDefinition = insideDefinition;
  }

  public Cte cte() {
    return cte;
  }

  public boolean isInsideDefinition() {
    return insideDefinition;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return List.of();
  }

  @Override
  protected boolean isComplete() {
    return false;
  }

  @Override
  protected List<?> details() {
    return List.of(cte.id(), insideDefinition);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    cte.print(out.add(" "));
  }
}

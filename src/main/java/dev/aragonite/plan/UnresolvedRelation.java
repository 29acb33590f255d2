package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The name of a table, a view or a common table expression. */
public final class UnresolvedRelation extends LeafPlan {
  private final List<String> name;
  private final boolean isStored;

  public UnresolvedRelation(Origin origin, List<String> name) {
    this(origin, name, false);
  }

  private UnresolvedRelation(Origin origin, List<String> name, boolean isStored) {
    super(origin, NodeKind.UNRESOLVED_RELATION.bit());
    this.name = name;
    this.isStored = isStored;
  }

  /** The same name, as one that can only be a table's or a view's. */
  public UnresolvedRelation stored() {
    return new UnresolvedRelation(origin(), name, true);
  }

  public boolean isStored() {
    return isStored;
  }

  public List<String> name() {
    return name;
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
    return List.of(String.join(".", name));
  }
}

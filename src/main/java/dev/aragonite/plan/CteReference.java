package dev.aragonite.plan;

import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** One use of a common table expression: fresh ids for the columns of its one definition. */
public final class CteReference extends RelationLeaf {
  private final Cte cte;
  private final boolean insideDefinition;

  public CteReference(
      Origin origin, Cte cte, boolean insideDefinition, RelDataType rowType, Types types) {
    super(origin, List.of(cte.name()), rowType, types, 0);
    this.cte = cte;
    this.insideDefinition = insideDefinition;
  }

  public Cte cte() {
    return cte;
  }

  /** Whether this reads the rows of the previous round of a {@link RecursiveUnion}. */
  public boolean isInsideDefinition() {
    return insideDefinition;
  }

  @Override
  public CteReference newInstance() {
    return new CteReference(origin(), cte, insideDefinition, rowType(), types());
  }

  @Override
  protected void printArguments(TreePrinter out) {
    cte.print(out.add(" "));
    out.add(" ").add(output());
  }
}

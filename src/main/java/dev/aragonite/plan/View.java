package dev.aragonite.plan;

import dev.aragonite.expression.Types;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;

/** A reference to a view. All references in a statement share its one analysed definition. */
@API(status = API.Status.STABLE)
public final class View extends RelationLeaf {
  private static final long INHERITED =
      NodeKind.mask(NodeKind.NONDETERMINISTIC, NodeKind.STREAM, NodeKind.GUARDED_TABLE);

  private final LogicalPlan definition;
  private final boolean writable;

  public View(
      Origin origin,
      List<String> name,
      LogicalPlan definition,
      boolean writable,
      RelDataType rowType,
      Types types) {
    super(origin, name, rowType, types, NodeKind.VIEW.bit() | (definition.kinds() & INHERITED));
    this.definition = definition;
    this.writable = writable;
  }

  /** Whether statements may write through the view, should its definition allow it. */
  public boolean isWritable() {
    return writable;
  }

  /** The resolved plan whose columns, by position, are this view's. */
  public LogicalPlan definition() {
    return definition;
  }

  @Override
  public View newInstance() {
    return new View(origin(), name(), definition, writable, rowType(), types());
  }

  @Override
  protected void printArguments(TreePrinter out) {
    super.printArguments(out);
    if (out.style() == TreePrinter.Style.CANONICAL) {
      out.add(" " + definition.digest());
    }
  }

  @Override
  public Statistics statistics() {
    return definition.statistics();
  }
}

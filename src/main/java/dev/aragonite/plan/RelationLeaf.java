package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;

/** A leaf that gives a row type's columns under a name, with ids of its own. */
@API(status = API.Status.STABLE)
public abstract class RelationLeaf extends LeafPlan {
  private final List<String> name;
  private final RelDataType rowType;
  private final Types types;
  private final int width;
  private final ExprId firstId;

  protected RelationLeaf(
      Origin origin, List<String> name, RelDataType rowType, Types types, long ownKinds) {
    super(origin, ownKinds);
    this.name = name;
    this.rowType = rowType;
    this.types = types;
    this.width = rowType.getFieldCount();
    this.firstId = ExprId.reserve(width);
  }

  /** The same relation under fresh ids. */
  public abstract RelationLeaf newInstance();

  /** The qualified name. */
  public final List<String> name() {
    return name;
  }

  public final RelDataType rowType() {
    return rowType;
  }

  protected final Types types() {
    return types;
  }

  @Override
  protected final List<Attribute> deriveOutput() {
    return new LeafColumns(origin(), name, rowType, firstId);
  }

  @Override
  public final int positionOf(ExprId id) {
    long position = id.value() - firstId.value();
    return position >= 0 && position < width ? (int) position : -1;
  }

  @Override
  protected final Scope deriveScope() {
    return Scope.of(
        new ScopedRelation(name, output(), types.fieldIndex(rowType), Set.of(), null, this));
  }

  @Override
  protected List<?> details() {
    return List.of(name, firstId);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").join(name, ".").add(" ").add(output());
  }
}

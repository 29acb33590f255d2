package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apiguardian.api.API;

/**
 * A {@code ?}. It counts as resolved from the start, so that the call around it can be typed and
 * give it its type; an operator is not resolved while it holds one without.
 */
@API(status = API.Status.STABLE)
public final class Parameter extends LeafExpression {
  private final int index;
  private final RelDataType type;

  /**
   * Makes a parameter.
   *
   * @param type the factory's unknown type until one is inferred
   */
  public Parameter(Origin origin, int index, RelDataType type) {
    super(
        origin,
        NodeKind.PARAMETER.bit() | (isUnknown(type) ? NodeKind.UNTYPED_PARAMETER.bit() : 0));
    this.index = index;
    this.type = type;
  }

  private static boolean isUnknown(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.UNKNOWN;
  }

  public int index() {
    return index;
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  protected List<?> arguments() {
    return List.of(index, type);
  }

  @Override
  public void print(TreePrinter out) {
    out.add("?" + index);
  }
}

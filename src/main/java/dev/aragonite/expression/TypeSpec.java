package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** The second operand of a cast that has yet to be typed, where the target type is known. */
public final class TypeSpec extends LeafExpression {
  private final RelDataType type;
  private final Cast.Mode mode;

  public TypeSpec(Origin origin, RelDataType type, Cast.Mode mode) {
    super(origin, 0);
    this.type = type;
    this.mode = mode;
  }

  public Cast.Mode mode() {
    return mode;
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  protected List<?> arguments() {
    return List.of(type, mode);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(type);
  }
}

package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** One field of a struct; NULL if the struct is. */
public final class GetField extends UnaryExpression {
  private final int ordinal;
  private final RelDataType type;

  private GetField(Origin origin, Expression child, int ordinal, RelDataType type) {
    super(origin, child, 0);
    this.ordinal = ordinal;
    this.type = type;
  }

  public static GetField of(Origin origin, Expression struct, int ordinal, Types types) {
    RelDataType type = struct.dataType().getFieldList().get(ordinal).getType();
    return new GetField(
        origin, struct, ordinal, struct.nullable() ? types.withNullability(type, true) : type);
  }

  public int ordinal() {
    return ordinal;
  }

  public String name() {
    return child().dataType().getFieldList().get(ordinal).getName();
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    Object struct = child().eval(row);
    if (struct instanceof List<?> fields) {
      return fields.get(ordinal);
    }
    return struct == null ? null : ((Object[]) struct)[ordinal];
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return keepsChildTypes(List.of(newChild))
        ? new GetField(origin(), newChild, ordinal, type)
        : new UnresolvedField(origin(), newChild, name());
  }

  @Override
  protected List<?> arguments() {
    return List.of(ordinal);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child()).add("." + name());
  }
}

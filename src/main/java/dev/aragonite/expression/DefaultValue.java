package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** DEFAULT as a value to be written, until the column that it is for is known. */
public final class DefaultValue extends LeafExpression {
  private final RelDataType type;

  public DefaultValue(Origin origin, Types types) {
    super(origin, 0);
    this.type = types.of(SqlTypeName.SYMBOL);
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add("DEFAULT");
  }
}

package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A value of an enclosing query, which is a constant within the subquery or lateral join that holds
 * this node: a column, or an alias of an aggregate that belongs to that query.
 */
@API(status = API.Status.STABLE)
public final class OuterReference extends LeafExpression {
  private final NamedExpression value;

  public OuterReference(NamedExpression value) {
    super(
        value.origin(),
        NodeKind.OUTER_REFERENCE.bit()
            | (value.kinds() & (NodeKind.ERROR.bit() | NodeKind.BOUND_COLUMN.bit())),
        value.givenType());
    this.value = value;
  }

  public NamedExpression value() {
    return value;
  }

  public ExprId exprId() {
    return value.exprId();
  }

  @Override
  protected RelDataType deriveType() {
    return value.dataType();
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return row.get(value.toAttribute());
  }

  @Override
  protected List<?> arguments() {
    return List.of(value);
  }

  @Override
  protected Object semanticArguments() {
    return exprId();
  }

  @Override
  public void print(TreePrinter out) {
    if (out.style() == TreePrinter.Style.PRETTY) {
      out.add(Alias.strip(value));
    } else {
      out.add("outer(").add(value).add(")");
    }
  }
}

package dev.aragonite.expression.aggregate;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The operand of {@code AGGREGATE(m)}. It keeps the call from being typed as any other would be.
 */
public final class MeasureOperand extends UnaryExpression {
  private final boolean checked;

  /**
   * Makes the operand.
   *
   * @param checked whether the column is known to be a {@link Measure}
   */
  public MeasureOperand(Expression column, boolean checked) {
    super(column.origin(), column, checked ? NodeKind.MEASURE.bit() : unresolved(NodeKind.MEASURE));
    this.checked = checked;
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new MeasureOperand(newChild, checked);
  }

  @Override
  protected List<?> arguments() {
    return List.of(checked);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child());
  }
}

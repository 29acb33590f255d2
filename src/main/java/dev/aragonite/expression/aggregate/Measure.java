package dev.aragonite.expression.aggregate;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/**
 * A select item whose formula is computed anew for each group that reads it. As a plain value it is
 * its child: the formula over the one row.
 */
public final class Measure extends UnaryExpression {
  private final Expression formula;

  /**
   * Makes a measure.
   *
   * @param formula aggregate calls over the input of the select list, and what is made of them
   */
  public Measure(Origin origin, Expression formula, Expression valueOfRow) {
    super(origin, valueOfRow, NodeKind.MEASURE.bit());
    this.formula = formula;
  }

  public Expression formula() {
    return formula;
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new Measure(origin(), formula, newChild);
  }

  @Override
  protected List<?> arguments() {
    return List.of(formula);
  }

  @Override
  public void print(TreePrinter out) {
    out.add("MEASURE(").add(formula).add(")");
  }
}

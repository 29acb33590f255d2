package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * {@code variable.column} in MATCH_RECOGNIZE: a value of the rows that the variable has matched.
 */
public final class PatternReference extends UnaryExpression {
  /** The variable of a name that is written without one, which every row of a match has. */
  public static final String ANY_ROW = "*";

  private final String variable;
  private final @Nullable Types nullableBy;

  /**
   * Makes a reference.
   *
   * @param nullableBy set where there may be no such row
   */
  public PatternReference(
      Origin origin, String variable, Expression value, @Nullable Types nullableBy) {
    super(origin, value, 0);
    this.variable = variable;
    this.nullableBy = nullableBy;
  }

  public String variable() {
    return variable;
  }

  @Override
  protected RelDataType deriveType() {
    return nullableBy == null
        ? child().dataType()
        : nullableBy.withNullability(child().dataType(), true);
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new PatternReference(origin(), variable, newChild, nullableBy);
  }

  @Override
  protected List<?> arguments() {
    return List.of(variable);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(variable.equals(ANY_ROW) ? "" : variable + ".").add(child());
  }
}

package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** The next number of one of a statement's streams of random numbers. */
public final class RandomDraw extends Expression {
  private final int stream;
  private final RelDataType type;

  /**
   * Makes a draw.
   *
   * @param seed an untyped NULL for a stream that differs in each execution
   * @param bound the bound of a whole number, or an untyped NULL for a fraction
   */
  public RandomDraw(
      Origin origin, int stream, Expression seed, Expression bound, RelDataType type) {
    super(origin, List.of(seed, bound), NodeKind.NONDETERMINISTIC.bit());
    this.stream = stream;
    this.type = type;
  }

  public int stream() {
    return stream;
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new RandomDraw(origin(), stream, newChildren.get(0), newChildren.get(1), type);
  }

  @Override
  protected List<?> arguments() {
    return List.of(stream);
  }

  @Override
  public void print(TreePrinter out) {
    out.add("random[" + stream + "](").join(children(), ", ").add(")");
  }
}

package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** A call that must turn out to be a generator, with names for its columns. */
public final class NamedGenerator extends UnaryExpression {
  private final List<String> names;
  private final boolean outer;

  /**
   * Makes the node.
   *
   * @param names empty to keep the generator's own
   * @param outer whether to give a row of NULLs in place of none
   */
  public NamedGenerator(Origin origin, Expression call, List<String> names, boolean outer) {
    super(origin, call, unresolved(NodeKind.FUNCTION_NAME));
    this.names = List.copyOf(names);
    this.outer = outer;
  }

  public Generator apply(Generator call) {
    return new Generator(
        call.origin(),
        call.form(),
        outer || call.isOuter(),
        call.children(),
        names.isEmpty() ? call.aliases() : names);
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new NamedGenerator(origin(), newChild, names, outer);
  }

  @Override
  protected List<?> arguments() {
    return List.of(names, outer);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child()).add(" AS (").join(names, ", ").add(")");
  }
}

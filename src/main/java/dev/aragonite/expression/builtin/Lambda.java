package dev.aragonite.expression.builtin;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;

/** {@code (x, y) -> body}, an argument of a higher-order function. */
public final class Lambda extends UnaryExpression {
  private final List<LambdaVariable> variables;

  public Lambda(Origin origin, List<LambdaVariable> variables, Expression body) {
    super(origin, body, areTyped(variables) ? NodeKind.LAMBDA.bit() : unresolved(NodeKind.LAMBDA));
    this.variables = List.copyOf(variables);
  }

  private static boolean areTyped(List<LambdaVariable> variables) {
    return variables.stream().allMatch(Expression::resolved);
  }

  public List<LambdaVariable> variables() {
    return variables;
  }

  public boolean hasTypedVariables() {
    return areTyped(variables);
  }

  /** This lambda with its variables typed, in its body too. */
  public Lambda withVariableTypes(List<RelDataType> types) {
    Map<Integer, LambdaVariable> typed = new LinkedHashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      typed.put(variables.get(i).level(), variables.get(i).withType(types.get(i)));
    }
    Expression body =
        child()
            .transformUp(
                NodeKind.LAMBDA.bit(),
                node ->
                    node instanceof LambdaVariable use && typed.containsKey(use.level())
                        ? use.withType(requireNonNull(typed.get(use.level())).dataType())
                        : node);
    return new Lambda(origin(), List.copyOf(typed.values()), body);
  }

  /** The type of the body. */
  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new Lambda(origin(), variables, newChild);
  }

  @Override
  protected List<?> arguments() {
    return variables;
  }

  @Override
  protected Object semanticArguments() {
    return variables.size();
  }

  @Override
  public void print(TreePrinter out) {
    out.add("(").join(variables, ", ").add(") -> ").add(child());
  }
}

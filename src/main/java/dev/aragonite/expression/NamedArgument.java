package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** {@code name => value}; typing the call puts the value in its parameter's position. */
public final class NamedArgument extends UnaryExpression {
  private final String name;

  public NamedArgument(Origin origin, String name, Expression value) {
    super(origin, value, NodeKind.NAMED_ARGUMENT.bit());
    this.name = name;
  }

  public String name() {
    return name;
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new NamedArgument(origin(), name, newChild);
  }

  @Override
  protected List<?> arguments() {
    return List.of(name);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(name + " => ").add(child());
  }
}

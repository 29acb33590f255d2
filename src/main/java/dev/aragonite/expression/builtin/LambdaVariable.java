package dev.aragonite.expression.builtin;

import dev.aragonite.expression.LeafExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A parameter of a {@link Lambda}, where it is declared or used. */
public final class LambdaVariable extends LeafExpression {
  private final String name;
  private final int level;
  private final @Nullable RelDataType type;

  /**
   * Makes a variable.
   *
   * @param level how many variables come before it, those of the lambdas around its own included
   * @param type null until the function that takes the lambda has told it
   */
  public LambdaVariable(Origin origin, String name, int level, @Nullable RelDataType type) {
    super(origin, type == null ? unresolved(NodeKind.LAMBDA) : NodeKind.LAMBDA.bit());
    this.name = name;
    this.level = level;
    this.type = type;
  }

  public String name() {
    return name;
  }

  public int level() {
    return level;
  }

  public LambdaVariable withType(RelDataType newType) {
    return new LambdaVariable(origin(), name, level, newType);
  }

  @Override
  protected RelDataType deriveType() {
    return type == null ? super.deriveType() : type;
  }

  @Override
  protected List<?> arguments() {
    return Arrays.asList(name, level, type);
  }

  @Override
  protected Object semanticArguments() {
    return level;
  }

  @Override
  public void print(TreePrinter out) {
    out.add(out.style() == TreePrinter.Style.CANONICAL ? "$" + level : name);
  }
}

package dev.aragonite.expression;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** A call, of a function or an operator, whose overload and type have yet to be found. */
public final class UnresolvedFunction extends Expression {
  private final List<String> name;
  private final @Nullable SqlOperator operator;
  private final CallModifiers modifiers;

  /**
   * Makes a call.
   *
   * @param operator the operator, where the syntax tells it
   * @param operands the arguments, and then any {@link CallClause}s
   */
  public UnresolvedFunction(
      Origin origin,
      List<String> name,
      @Nullable SqlOperator operator,
      List<Expression> operands,
      CallModifiers modifiers) {
    super(
        origin,
        operands,
        unresolved(NodeKind.UNRESOLVED_CALL)
            | (operator == null ? NodeKind.FUNCTION_NAME.bit() : 0));
    this.name = name;
    this.operator = operator;
    this.modifiers = modifiers;
  }

  public static UnresolvedFunction of(Origin origin, SqlOperator operator, Expression... operands) {
    return of(origin, operator, FixedList.wrap(operands.clone()));
  }

  public static UnresolvedFunction of(
      Origin origin, SqlOperator operator, List<Expression> operands) {
    return new UnresolvedFunction(
        origin, FixedList.of(operator.getName()), operator, operands, CallModifiers.NONE);
  }

  public List<String> name() {
    return name;
  }

  public @Nullable SqlOperator operator() {
    return operator;
  }

  public CallModifiers modifiers() {
    return modifiers;
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new UnresolvedFunction(origin(), name, operator, newChildren, modifiers);
  }

  @Override
  protected List<?> arguments() {
    return Arrays.asList(name, operator, modifiers);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(out.style() == TreePrinter.Style.PRETTY ? "" : "'").join(name, ".");
    out.add(modifiers.distinct() ? "(DISTINCT " : "(").join(children(), ", ").add(")");
  }
}

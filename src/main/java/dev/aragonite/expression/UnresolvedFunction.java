package dev.aragonite.expression;

import static java.util.Objects.requireNonNull;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A call, of a function or an operator, whose overload and type have yet to be found. */
@API(status = API.Status.STABLE)
public final class UnresolvedFunction extends Expression {
  /** Null where it is the name of the operator. */
  private final @Nullable List<String> name;

  private final @Nullable SqlOperator operator;
  private final CallModifiers modifiers;

  /**
   * Makes a call.
   *
   * @param name the name as it was written, or null for that of the operator
   * @param operator the operator, where the syntax tells it
   * @param operands the arguments, and then any {@code CallClause}s
   */
  public UnresolvedFunction(
      Origin origin,
      @Nullable List<String> name,
      @Nullable SqlOperator operator,
      List<Expression> operands,
      CallModifiers modifiers) {
    super(
        origin,
        operands,
        unresolved(NodeKind.UNRESOLVED_CALL)
            | (operator == null ? NodeKind.FUNCTION_NAME.bit() : 0)
            | (name != null && name.size() > 1 ? NodeKind.QUALIFIED_FUNCTION.bit() : 0));
    this.name = name;
    this.operator = operator;
    this.modifiers = modifiers;
  }

  public static UnresolvedFunction of(Origin origin, SqlOperator operator, Expression... operands) {
    return of(origin, operator, FixedList.copyOf(Arrays.asList(operands)));
  }

  public static UnresolvedFunction of(
      Origin origin, SqlOperator operator, List<Expression> operands) {
    return new UnresolvedFunction(origin, null, operator, operands, CallModifiers.NONE);
  }

  public List<String> name() {
    return name != null ? name : FixedList.of(requireNonNull(operator).getName());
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
    return Arrays.asList(name(), operator, modifiers);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(out.style() == TreePrinter.Style.PRETTY ? "" : "'").join(name(), ".");
    out.add(modifiers.distinct() ? "(DISTINCT " : "(").join(children(), ", ").add(")");
  }
}

package dev.aragonite.expression.aggregate;

import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;

/** A typed call of an aggregate function, or of the function of a window expression. */
public final class AggregateCall extends Expression {
  private final SqlAggFunction function;
  private final CallModifiers modifiers;

  /**
   * Makes a call.
   *
   * @param operands the arguments, and then any {@link CallClause}s
   */
  public AggregateCall(
      Origin origin,
      SqlAggFunction function,
      List<Expression> operands,
      CallModifiers modifiers,
      RelDataType type) {
    super(origin, operands, modifiers.windowed() ? 0 : NodeKind.AGGREGATE_CALL.bit(), type);
    this.function = function;
    this.modifiers = modifiers;
  }

  /** Whether the expression is a call that folds the rows of a group into one value. */
  public static boolean isGroupAggregate(Expression expression) {
    return expression instanceof AggregateCall call && !call.modifiers.windowed();
  }

  public SqlAggFunction function() {
    return function;
  }

  public CallModifiers modifiers() {
    return modifiers;
  }

  public AggregateCall asNullable(Types types) {
    return new AggregateCall(
        origin(), function, children(), modifiers, types.withNullability(dataType(), true));
  }

  /** This call over the operands, to be typed anew. */
  public UnresolvedFunction untyped(List<Expression> operands) {
    return new UnresolvedFunction(origin(), null, function, operands, modifiers);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return keepsChildTypes(newChildren)
        ? new AggregateCall(origin(), function, newChildren, modifiers, dataType())
        : untyped(newChildren);
  }

  @Override
  protected int ownHash() {
    return function.getName().hashCode();
  }

  @Override
  protected List<?> arguments() {
    return List.of(function, modifiers);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(function.getName()).add(modifiers.distinct() ? "(DISTINCT " : "(");
    out.join(children(), ", ")
        .add(Boolean.TRUE.equals(modifiers.ignoreNulls()) ? ") IGNORE NULLS" : ")");
  }
}

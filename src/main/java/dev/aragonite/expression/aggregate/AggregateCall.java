package dev.aragonite.expression.aggregate;

import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;
import org.apache.calcite.sql.fun.SqlAvgAggFunction;
import org.apache.calcite.sql.fun.SqlCovarAggFunction;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Optionality;
import org.apiguardian.api.API;

/** A typed call of an aggregate function, or of the function of a window expression. */
@API(status = API.Status.STABLE)
public final class AggregateCall extends Expression {
  private final SqlAggFunction function;
  private final CallModifiers modifiers;
  private final boolean checked;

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
    this(origin, function, operands, modifiers, type, true);
  }

  private AggregateCall(
      Origin origin,
      SqlAggFunction function,
      List<Expression> operands,
      CallModifiers modifiers,
      RelDataType type,
      boolean checked) {
    super(
        origin,
        operands,
        (modifiers.windowed() ? 0 : NodeKind.AGGREGATE_CALL.bit())
            | (isPlain(function, operands, modifiers)
                ? 0
                : checked
                    ? NodeKind.ELABORATE_AGGREGATE.bit()
                    : unresolved(NodeKind.ELABORATE_AGGREGATE)),
        type);
    this.checked = checked;
    this.function = function;
    this.modifiers = modifiers;
  }

  /**
   * A call as it was written. Unless it is plain, it is unresolved until its clauses are checked.
   */
  public static AggregateCall written(
      UnresolvedFunction call,
      SqlAggFunction function,
      List<Expression> operands,
      RelDataType type) {
    return new AggregateCall(call.origin(), function, operands, call.modifiers(), type, false);
  }

  public AggregateCall checked() {
    return new AggregateCall(origin(), function, children(), modifiers, dataType());
  }

  /** Whether there is no clause to check, given or missing, and nothing to write out. */
  private static boolean isPlain(
      SqlAggFunction function, List<Expression> operands, CallModifiers modifiers) {
    return unabbreviated(function) == function
        && (modifiers.windowed()
            ? !(function instanceof SqlAbstractGroupFunction)
            : !function.requiresOver())
        && (!modifiers.distinct() || function.isQuantifierAllowed())
        && modifiers.ignoreNulls() == null
        && function.requiresGroupOrder() != Optionality.MANDATORY
        && (operands.isEmpty() || !(operands.get(operands.size() - 1) instanceof CallClause));
  }

  /** The function that this one is short for, or else itself. */
  public static SqlAggFunction unabbreviated(SqlAggFunction function) {
    return switch (function.getKind()) {
      case COUNTIF -> SqlStdOperatorTable.COUNT;
      case STRING_AGG, GROUP_CONCAT -> SqlStdOperatorTable.LISTAGG;
      case AGGREGATE_FN -> SqlInternalOperators.AGG_M2V;
      default ->
          function == SqlStdOperatorTable.APPROX_COUNT_DISTINCT
              ? SqlStdOperatorTable.COUNT
              : function;
    };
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

  /** Whether this is a mean, a variance or their like, which are computed from sums and counts. */
  public boolean isDerivedFromSums() {
    return function instanceof SqlAvgAggFunction || function instanceof SqlCovarAggFunction;
  }

  public AggregateCall asNullable(Types types) {
    return new AggregateCall(
        origin(),
        function,
        children(),
        modifiers,
        types.withNullability(dataType(), true),
        checked);
  }

  /** This call over the operands, to be typed anew. */
  public UnresolvedFunction untyped(List<Expression> operands) {
    return new UnresolvedFunction(origin(), null, function, operands, modifiers);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return keepsChildTypes(newChildren)
        ? new AggregateCall(origin(), function, newChildren, modifiers, dataType(), checked)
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

package dev.aragonite.analysis.rules.lower;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Window;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Computes a mean or a variance of small integers in BIGINT, as its sums and squares outgrow their
 * type long before it does; and gives NULL where DISALLOW PARTIAL finds a frame cut short.
 *
 * <pre>
 * Window [AVG(a#1) OVER w]   =>   Window [CAST(AVG(CAST(a#1 AS BIGINT)) OVER w AS INTEGER)]
 * </pre>
 */
public final class LowerWindowCalls extends AnalyzerRule<Window> {
  public LowerWindowCalls() {
    super(Window.class, NodeKind.WINDOW_CALL);
  }

  @Override
  protected LogicalPlan apply(Window plan, AnalysisContext context) {
    return plan.mapExpressions(
        alias ->
            alias.mapChildren(
                call ->
                    call instanceof WindowExpression window
                        ? ifWhole(inBigints(window, context), window, context)
                        : call));
  }

  private static Expression inBigints(WindowExpression window, AnalysisContext context) {
    AggregateCall call = (AggregateCall) window.function();
    if (!call.isDerivedFromSums() || !isInteger(call)) {
      return window;
    }
    RelDataType wide = context.types().of(SqlTypeName.BIGINT);
    TypeChecker checker = context.typeChecker();
    Expression widened =
        new AggregateCall(
            call.origin(),
            call.function(),
            Nodes.map(
                call.children(),
                operand -> isInteger(operand) ? checker.coerce(operand, wide) : operand),
            call.modifiers(),
            context.types().withNullability(wide, call.nullable()));
    return checker.convert(window.withFunction(widened), call.dataType());
  }

  private static boolean isInteger(Expression value) {
    return SqlTypeName.INT_TYPES.contains(value.dataType().getSqlTypeName());
  }

  private static Expression ifWhole(
      Expression value, WindowExpression window, AnalysisContext context) {
    WindowFrame frame = requireNonNull(window.spec().frame());
    if (frame.allowsPartial() || !frame.hasOffset()) {
      return value;
    }
    Origin origin = window.origin();
    RelDataType count = context.types().of(SqlTypeName.BIGINT);
    CallModifiers windowed = new CallModifiers(false, false, null, true);
    Expression whole =
        context.call(
            origin,
            SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
            window.withFunction(
                new AggregateCall(origin, SqlStdOperatorTable.COUNT, List.of(), windowed, count)),
            new Literal(origin, frame.size(), count));
    return context.call(
        origin,
        SqlStdOperatorTable.CASE,
        whole,
        value,
        Literal.nullOf(value.dataType(), context.types()));
  }
}

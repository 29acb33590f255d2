package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.util.Util;

/**
 * Names the first arguments of a user's function if the last is named, as Calcite takes no mixture.
 *
 * <pre>
 * 'tip(1, rate => 2)    =>    'tip(amount => 1, rate => 2)
 * </pre>
 */
final class NameAllArguments extends AnalyzerRule<LogicalPlan> {
  NameAllArguments() {
    super(LogicalPlan.class, NodeKind.NAMED_ARGUMENT);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan written, AnalysisContext context) {
    LogicalPlan plan =
        written.transformExpressionsUp(
            NodeKind.FUNCTION_NAME,
            node ->
                node instanceof UnresolvedFunction call
                    ? call.withNewChildren(named(call, context))
                    : node);
    return plan instanceof UnresolvedTableFunction function
        ? plan.withExpressions(named(function.call(), context))
        : plan;
  }

  private static List<Expression> named(UnresolvedFunction call, AnalysisContext context) {
    List<Expression> operands = call.children();
    if (operands.size() < 2 || !(Util.last(operands) instanceof NamedArgument last)) {
      return operands;
    }
    for (List<String> names : context.functions().parameterNames(call)) {
      if (names.size() >= operands.size() && names.contains(last.name())) {
        return IntStream.range(0, operands.size())
            .mapToObj(
                i ->
                    operands.get(i) instanceof NamedArgument
                        ? operands.get(i)
                        : new NamedArgument(
                            operands.get(i).origin(), names.get(i), operands.get(i)))
            .toList();
      }
    }
    return operands;
  }
}

package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;

/**
 * Reports the functions that do not exist, before any is typed. The call stays in the plan, so that
 * mistakes in its arguments are found as well. In Spark's profile it first binds the names that the
 * profile adds.
 *
 * <pre>
 * Project ['uper('name)]    =>    the same, and FUNCTION_NOT_FOUND: Did you mean 'upper'?
 * </pre>
 */
public final class LookupFunctions extends AnalyzerRule<LogicalPlan> {
  public LookupFunctions() {
    super(LogicalPlan.class, NodeKind.FUNCTION_NAME);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan written, AnalysisContext context) {
    LogicalPlan plan =
        context.config().isSpark()
            ? written.transformExpressionsUp(
                NodeKind.FUNCTION_NAME, node -> SparkCalls.bind(node, context))
            : written;
    FunctionRegistry functions = context.functions();
    for (Expression expression : plan.expressions()) {
      expression.foreach(
          NodeKind.FUNCTION_NAME.bit(),
          node -> {
            if (node instanceof UnresolvedFunction call && !functions.exists(call)) {
              context.report(functions.notFound(call));
            }
          });
    }
    return plan;
  }
}

package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.NamedGenerator;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/**
 * Reports the functions that do not exist, before any is typed. The call stays in the plan, so that
 * mistakes in its arguments are found as well. It first binds the names that the profile adds.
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
        written.transformExpressionsUp(
            NodeKind.FUNCTION_NAME,
            node -> {
              Expression bound =
                  node instanceof NamedGenerator named
                      ? generator(named, context)
                      : context.functions().bind(node);
              return bound == node ? node : context.reported(bound);
            });
    lookUp(plan.expressions(), context);
    return plan;
  }

  private static Expression generator(NamedGenerator named, AnalysisContext context) {
    if (named.child() instanceof Generator generator) {
      return named.apply(generator);
    }
    Expression error =
        context.reject(
            named.child() instanceof UnresolvedFunction call && !context.functions().exists(call)
                ? context.functions().notFound(call)
                : ErrorClass.INVALID_CALL.at(
                    named.origin(),
                    named.child().prettyString(),
                    "is not a generator, such as explode"));
    return named.apply(
        new Generator(named.origin(), Generator.Form.EXPLODE, false, List.of(error), List.of()));
  }

  private static void lookUp(List<Expression> expressions, AnalysisContext context) {
    for (int i = 0; i < expressions.size(); i++) {
      Expression node = expressions.get(i);
      if (node.contains(NodeKind.FUNCTION_NAME)) {
        if (node instanceof UnresolvedFunction call && !context.functions().exists(call)) {
          context.report(context.functions().notFound(call));
        }
        lookUp(node.children(), context);
      }
    }
  }
}

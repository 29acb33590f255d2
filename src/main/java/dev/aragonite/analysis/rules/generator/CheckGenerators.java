package dev.aragonite.analysis.rules.generator;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;
import java.util.function.UnaryOperator;

/**
 * Refuses a generator anywhere but as a whole select item.
 *
 * <pre>
 * Filter '>(explode('a), 1)  =>  MISPLACED_GENERATOR
 * </pre>
 */
public final class CheckGenerators extends AnalyzerRule<LogicalPlan> {
  public CheckGenerators() {
    super(LogicalPlan.class, NodeKind.GENERATOR);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    boolean isSelect = plan instanceof Project;
    if (isSelect && context.config().has(Feature.NESTED_GENERATORS)) {
      return plan;
    }
    String place = isSelect ? "another expression" : plan.clauseName();
    UnaryOperator<Expression> refuse =
        expression ->
            expression.transformDown(
                NodeKind.GENERATOR.bit(),
                node ->
                    node instanceof Generator
                        ? context.reject(node, ErrorClass.MISPLACED_GENERATOR, place)
                        : node);
    return plan.mapExpressions(
        top -> {
          if (!isSelect || !(SelectItems.valueOf(top) instanceof Generator)) {
            return refuse.apply(top);
          }
          return top instanceof Generator
              ? top.mapChildren(refuse)
              : top.mapChildren(generator -> generator.mapChildren(refuse));
        });
  }
}

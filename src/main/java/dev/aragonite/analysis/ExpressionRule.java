package dev.aragonite.analysis;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import org.apiguardian.api.API;

/**
 * A rule that rewrites one class of expression, in whichever operator, operands first.
 *
 * @param <E> the class of the expressions that it can change
 */
@API(status = API.Status.STABLE)
public abstract class ExpressionRule<E extends Expression> extends AnalyzerRule<LogicalPlan> {
  private final Class<E> expression;
  private final NodeKind kind;

  protected ExpressionRule(Class<E> expression, NodeKind kind) {
    super(LogicalPlan.class, kind);
    this.expression = expression;
    this.kind = kind;
  }

  /** The expression's replacement, or the very same expression if there is nothing to do. */
  protected abstract Expression apply(E node, AnalysisContext context);

  @Override
  protected final LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        kind, node -> expression.isInstance(node) ? apply(expression.cast(node), context) : node);
  }
}

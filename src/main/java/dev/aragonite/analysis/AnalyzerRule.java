package dev.aragonite.analysis;

import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.Rule;
import dev.aragonite.tree.NodeKind;
import org.apiguardian.api.API;

/**
 * A rule of the analyzer: it rewrites one operator. In the Resolution batch it is offered an
 * operator only once the children are resolved, and again whenever another rule has changed it.
 *
 * @param <P> the class of the operators that it can change
 */
@API(status = API.Status.STABLE)
public abstract class AnalyzerRule<P extends LogicalPlan>
    implements Rule<LogicalPlan, AnalysisContext> {
  private final Class<P> operator;
  private final long kinds;

  /**
   * Makes a rule.
   *
   * @param kinds the rule is offered only operators that hold one of these; none for all operators
   */
  protected AnalyzerRule(Class<P> operator, NodeKind... kinds) {
    this.operator = operator;
    this.kinds = NodeKind.mask(kinds);
  }

  /** The operator's replacement, or the very same operator if there is nothing to do. */
  protected abstract LogicalPlan apply(P plan, AnalysisContext context);

  @Override
  public final Class<P> operator() {
    return operator;
  }

  @Override
  public final long kinds() {
    return kinds;
  }

  @Override
  @SuppressWarnings("unchecked") // The subclass's own method checks the class.
  public final LogicalPlan rewrite(LogicalPlan plan, AnalysisContext context) {
    return apply((P) plan, context);
  }
}

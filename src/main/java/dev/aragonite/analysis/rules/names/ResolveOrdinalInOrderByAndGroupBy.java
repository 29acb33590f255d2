package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.unresolved.UnresolvedOrdinal;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Turns positions into select items, where the conformance has such positions.
 *
 * <pre>
 * Sort [ordinal(2)]                  Sort [sal#2]
 * +- Project [name#1, sal#2]   =>    +- Project [name#1, sal#2]
 * </pre>
 */
public final class ResolveOrdinalInOrderByAndGroupBy extends AnalyzerRule<UnaryPlan> {
  public ResolveOrdinalInOrderByAndGroupBy() {
    super(UnaryPlan.class, NodeKind.UNRESOLVED_ORDINAL);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    if (plan instanceof Sort && context.conformance().isSortByOrdinal()) {
      List<Attribute> columns = plan.child().output();
      return bind(plan, columns.size(), columns::get, context);
    } else if (plan instanceof UnresolvedAggregate && context.conformance().isGroupByOrdinal()) {
      SelectListScope selectList = new SelectListScope(plan, context);
      return bind(plan, selectList.size(), selectList::valueAt, context);
    }
    return plan.transformExpressionsUp(
        NodeKind.UNRESOLVED_ORDINAL,
        node -> node instanceof UnresolvedOrdinal ordinal ? ordinal.child() : node);
  }

  private static LogicalPlan bind(
      UnaryPlan plan, int size, IntFunction<Expression> item, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.UNRESOLVED_ORDINAL,
        node -> {
          if (!(node instanceof UnresolvedOrdinal ordinal)) {
            return node;
          } else if (ordinal.position() < 0
              && !context.config().has(Feature.NEGATIVE_ORDINALS_REFUSED)) {
            return ordinal.child();
          } else if (ordinal.position() >= 1 && ordinal.position() <= size) {
            return item.apply((int) ordinal.position() - 1).withOrigin(ordinal.origin());
          }
          return ErrorPlan.hidesColumnsOf(plan.child())
              ? ErrorExpression.following(ordinal)
              : context.reject(ordinal, ErrorClass.ORDINAL_OUT_OF_RANGE, ordinal.position(), size);
        });
  }
}

package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes {@code GROUP BY ALL} group by the select items that hold no aggregate. A column or an alias
 * of that name comes first.
 *
 * <pre>
 * Project ['a, 'sum('b)]                Project ['a, 'sum('b)]
 * +- UnresolvedAggregate ['all]   =>    +- UnresolvedAggregate [a#1]
 * </pre>
 */
public final class ResolveGroupByAll extends AnalyzerRule<UnresolvedAggregate> {
  public ResolveGroupByAll() {
    super(UnresolvedAggregate.class, NodeKind.UNRESOLVED_ATTRIBUTE);
  }

  @Override
  protected LogicalPlan apply(UnresolvedAggregate groupBy, AnalysisContext context) {
    if (groupBy.expressions().size() != 1
        || !ResolveReferences.isAll(groupBy.expressions().get(0), groupBy, context)) {
      return groupBy;
    }
    SelectListScope selectList = new SelectListScope(groupBy, context);
    if (selectList.has((UnresolvedAttribute) groupBy.expressions().get(0))) {
      return groupBy;
    }
    List<Expression> keys = new ArrayList<>();
    for (int i = 0; i < selectList.size(); i++) {
      Expression item = selectList.valueAt(i);
      for (Expression part : item instanceof Generator ? item.children() : List.of(item)) {
        if (part.find(node -> needsGroups(node, context)).isEmpty()) {
          keys.add(part);
        }
      }
    }
    return new UnresolvedAggregate(groupBy.origin(), keys, groupBy.child());
  }

  private static boolean needsGroups(Expression node, AnalysisContext context) {
    return node instanceof AggregateCall
        || node instanceof WindowExpression
        || (node instanceof UnresolvedFunction call && context.functions().isAggregate(call));
  }
}

package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;

/**
 * Lets a grouping key name a select alias. A column of the input comes first.
 *
 * <pre>
 * Project [('a + 1) AS b#3]             Project [('a + 1) AS b#3]
 * +- UnresolvedAggregate ['b]     =>    +- UnresolvedAggregate [(a#1 + 1)]
 * </pre>
 */
public final class ResolveAggAliasInGroupBy extends AnalyzerRule<UnresolvedAggregate> {
  public ResolveAggAliasInGroupBy() {
    super(UnresolvedAggregate.class, NodeKind.UNRESOLVED_ATTRIBUTE);
  }

  @Override
  protected LogicalPlan apply(UnresolvedAggregate groupBy, AnalysisContext context) {
    if (!SelectListScope.isOpenTo(groupBy, context)) {
      return groupBy;
    }
    SelectListScope selectList = new SelectListScope(groupBy, context);
    Scope input = groupBy.inputScope();
    return groupBy.mapExpressions(
        key ->
            selectList
                .input()
                .bindAll(
                    key,
                    name -> {
                      if (!selectList.has(name)) {
                        return null;
                      }
                      Expression column = context.binder().bind(name, input);
                      return column == null
                              || (column instanceof ErrorExpression && name.isSimple())
                          ? selectList.valueOf(name)
                          : context.reported(column);
                    }));
  }
}

package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.Objects;
import java.util.function.Function;

/**
 * Lets HAVING and QUALIFY name a select alias. The input's column comes first if it is a grouping
 * key, or if the name is an operand of an aggregate or window call.
 *
 * <pre>
 * Project ['sum('a) AS total#3]            Project ['sum('a) AS total#3]
 * +- Filter ('total > 9)             =>    +- Filter ('sum(a#1) > 9)
 * </pre>
 */
public final class ResolveSelectAliasesInFilter extends AnalyzerRule<Filter> {
  public ResolveSelectAliasesInFilter() {
    super(Filter.class, NodeKind.UNRESOLVED_ATTRIBUTE);
  }

  @Override
  protected LogicalPlan apply(Filter filter, AnalysisContext context) {
    if (!SelectListScope.isOpenTo(filter, context)) {
      return filter;
    }
    SelectListScope selectList = new SelectListScope(filter, context);
    boolean fallsBack = context.config().has(Feature.NAMES_FALL_BACK);
    Function<UnresolvedAttribute, Expression> subscripted =
        name -> {
          Expression column = context.binder().bind(name, filter.inputScope());
          return selectList.has(name) && column != null && Fallbacks.isScalar(column)
              ? selectList.valueOf(name)
              : name;
        };
    return filter.mapExpressions(
        condition ->
            SelectItems.rewriteNames(
                fallsBack ? Fallbacks.rewriteSubscripted(condition, subscripted) : condition,
                context,
                (name, insideAggregate) -> {
                  if (!selectList.has(name)) {
                    return name;
                  }
                  Expression column = context.binder().bind(name, filter.inputScope());
                  if (column == null
                      && insideAggregate
                      && !fallsBack
                      && filter.clause() == Filter.Clause.HAVING) {
                    return Objects.requireNonNullElse(selectList.input().bindElsewhere(name), name);
                  }
                  return column != null
                          && !(fallsBack && !insideAggregate && Fallbacks.fails(column))
                          && (insideAggregate || !name.isSimple() || isGroupingKey(column, filter))
                      ? context.reported(column)
                      : selectList.valueOf(name);
                }));
  }

  private static boolean isGroupingKey(Expression column, Filter filter) {
    Aggregate aggregate = filter.aggregateBelow();
    return aggregate != null
        && filter.clause() == Filter.Clause.HAVING
        && aggregate.keys().stream().anyMatch(key -> Alias.strip(key).semanticEquals(column));
  }
}

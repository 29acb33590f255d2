package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Budget;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.TimeWindow;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The select list as GROUP BY, HAVING and QUALIFY see it, which is before it is resolved. */
final class SelectListScope {
  private final AnalysisContext context;
  private final Names input;
  private final List<Expression> items;
  private final NameIndex index;

  SelectListScope(LogicalPlan clause, AnalysisContext context) {
    this.context = context;
    this.input = new Names(clause.inputScope(), context);
    this.items =
        StarExpansion.ofSelectList(
            clause.holds(NodeKind.TIME_WINDOW) ? withWindowFields(context) : context.selectList(),
            clause.inputScope(),
            context);
    List<String> names = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      names.add(Objects.requireNonNullElse(SelectItems.nameOf(items.get(i)), ""));
    }
    this.index = new NameIndex(names);
  }

  /** {@code window.*} is a star of a column that this very clause is about to add. */
  private static List<Expression> withWindowFields(AnalysisContext context) {
    return context.selectList().stream()
        .<Expression>flatMap(
            item ->
                item instanceof UnresolvedStar star
                        && context
                            .resolver()
                            .matches(String.join(".", star.target()), TimeWindow.NAME)
                    ? Stream.of("start", "end")
                        .map(
                            field ->
                                new UnresolvedAlias(UnresolvedAttribute.of(TimeWindow.NAME, field)))
                    : Stream.of(item))
        .toList();
  }

  /** Whether the operator is a clause that may name select items. */
  static boolean isOpenTo(LogicalPlan plan, AnalysisContext context) {
    if (context.selectList().isEmpty()) {
      return false;
    } else if (plan instanceof Filter filter) {
      return filter.clause() == Filter.Clause.QUALIFY
          || (filter.clause() == Filter.Clause.HAVING
              && context.conformance().isHavingAlias()
              && !context.config().has(Feature.NO_ALIASES_IN_HAVING));
    }
    return plan instanceof UnresolvedAggregate && context.conformance().isGroupByAlias();
  }

  Names input() {
    return input;
  }

  int size() {
    return items.size();
  }

  boolean has(UnresolvedAttribute name) {
    return index.find(name.parts().get(0), context.resolver()).length > 0;
  }

  /** The value of the item that the first part of the name means. */
  Expression valueOf(UnresolvedAttribute name) {
    int[] positions = index.find(name.parts().get(0), context.resolver());
    Expression value = valueAt(positions[0]);
    for (int i = 1; i < positions.length; i++) {
      if (!valueAt(positions[i]).semanticEquals(value)) {
        return SelectItems.ambiguous(name, context);
      }
    }
    return context.reported(context.binder().fields(value, name, 1));
  }

  /**
   * A copy of an item's value with all its names bound, so that none is taken for an alias again.
   */
  Expression valueAt(int position) {
    return input.bindAll(
        SelectItems.valueOf(items.get(position)),
        name -> {
          Expression bound = input.bindLocally(name);
          if (bound == null && ResolveLateralColumnAliases.isEnabled(context)) {
            int[] positions = index.find(name.parts().get(0), context.resolver());
            if (positions.length > 0 && positions[0] < position) {
              context.spend(Budget.COPIED_ALIASES, name.origin());
              bound = context.binder().fields(valueAt(positions[0]), name, 1);
            }
          }
          bound = bound != null ? bound : input.bindElsewhere(name);
          return bound != null
              ? bound
              : context.reject(NotFound.column(name, input.scope(), context));
        });
  }
}

package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisCheck;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.AttributeSet;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Window;
import dev.aragonite.tree.NodeKind;

/** A QUALIFY that reads no window call is a WHERE or HAVING in the wrong place. */
public final class CheckQualify implements AnalysisCheck {
  @Override
  public boolean concerns(LogicalPlan statement, AnalysisContext context) {
    return statement.contains(NodeKind.QUALIFY);
  }

  @Override
  public void check(LogicalPlan operator, AnalysisContext context) {
    if (operator instanceof Filter filter
        && filter.clause() == Filter.Clause.QUALIFY
        && !filter.holds(NodeKind.ERROR)
        && !readsWindow(
            context.config().has(Feature.QUALIFY_BESIDE_ANY_WINDOW)
                ? filter.inputSet()
                : filter.references(),
            filter.child())) {
      context.report(
          ErrorClass.INVALID_WINDOW.at(filter.origin(), "QUALIFY must use a window function"));
    }
  }

  private static boolean readsWindow(AttributeSet read, LogicalPlan below) {
    if (below instanceof Window window
        && window.appended().stream().anyMatch(call -> read.contains(call.toAttribute()))) {
      return true;
    }
    return SelectBlock.isAboveBase(below) && readsWindow(read, below.children().get(0));
  }
}

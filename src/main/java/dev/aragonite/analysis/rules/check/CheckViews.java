package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.View;
import dev.aragonite.tree.NodeKind;

/**
 * Refuses a view that has a parameter, which would take a value meant for the statement.
 *
 * <pre>
 * View v, defined as Filter (a#1 = ?0)    =>    UNSUPPORTED_FEATURE
 * </pre>
 */
public final class CheckViews extends AnalyzerRule<View> {
  public CheckViews() {
    super(View.class, NodeKind.VIEW);
  }

  @Override
  protected LogicalPlan apply(View view, AnalysisContext context) {
    if (view.definition().contains(NodeKind.PARAMETER)) {
      context.report(
          ErrorClass.UNSUPPORTED_FEATURE.at(
              view.origin(), "A parameter in view '" + String.join(".", view.name()) + "'"));
    }
    return view;
  }
}

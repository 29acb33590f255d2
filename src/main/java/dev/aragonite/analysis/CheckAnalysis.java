package dev.aragonite.analysis;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/**
 * The final check: each operator is resolved, reads only what it is given, and passes the checks.
 */
final class CheckAnalysis {
  private CheckAnalysis() {}

  static void check(LogicalPlan plan, List<AnalysisCheck> checks, AnalysisContext context) {
    for (int i = 0; i < plan.children().size(); i++) {
      check(plan.children().get(i), checks, context);
    }
    if (plan.holds(NodeKind.SUBQUERY)) {
      plan.innerTrees().forEach(inner -> check(inner, checks, context));
    }
    if (plan.resolved()) {
      for (int i = 0; i < checks.size(); i++) {
        checks.get(i).check(plan, context);
      }
    }
    if (context.hasErrors()) {
      return;
    }
    if (!plan.resolved()) {
      context.report(
          ErrorClass.INTERNAL_ERROR.at(plan.origin(), "no rule resolves " + plan.simpleString()));
    } else if (plan.hasMissingInput()) {
      for (Attribute missing : plan.missingInput()) {
        context.report(
            ErrorClass.MISSING_INPUT.at(missing.origin(), missing.name(), plan.nodeName()));
      }
    }
  }
}

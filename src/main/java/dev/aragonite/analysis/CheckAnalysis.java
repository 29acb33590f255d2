package dev.aragonite.analysis;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.List;

/**
 * The final check: each operator is resolved, reads only what it is given, and passes the checks.
 */
final class CheckAnalysis {
  private static final boolean DOUBTS_STANDARD_RULES = CheckAnalysis.class.desiredAssertionStatus();

  private CheckAnalysis() {}

  /**
   * Checks a statement.
   *
   * @param trusted whether the standard rules alone bound each of its columns; what they resolve
   *     has no missing input, which is looked for all the same where assertions are on
   */
  static void checkStatement(
      LogicalPlan statement, List<AnalysisCheck> checks, boolean trusted, AnalysisContext context) {
    List<AnalysisCheck> concerned = FixedList.of();
    for (AnalysisCheck check : checks) {
      if (check.concerns(statement, context)) {
        concerned = Nodes.concat(concerned, FixedList.of(check));
      }
    }
    if (!trusted || !statement.resolved() || !concerned.isEmpty() || DOUBTS_STANDARD_RULES) {
      check(statement, concerned, context);
    }
    if (statement.contains(NodeKind.OUTER_REFERENCE) && !context.hasErrors()) {
      for (OuterReference unbound : OuterReferences.freeIn(statement)) {
        context.report(
            unbound.value() instanceof Attribute column
                ? ErrorClass.MISSING_INPUT.at(column.origin(), column.name(), "operator")
                : ErrorClass.MISPLACED_AGGREGATE.at(
                    unbound.origin(), "a lateral join, over its left side"));
      }
    }
  }

  private static void check(LogicalPlan plan, List<AnalysisCheck> checks, AnalysisContext context) {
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

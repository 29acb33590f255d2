package dev.aragonite.plan;

import dev.aragonite.expression.ExprId;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** The text of a plan without its names, ids and layout: plans with equal texts give equal rows. */
public final class CanonicalForm {
  private CanonicalForm() {}

  public static String of(LogicalPlan plan) {
    return of(plan, List.of());
  }

  /** The text of a subquery's plan, whose outer references are told apart by position. */
  static String of(LogicalPlan plan, List<ExprId> parameters) {
    TreePrinter printer = new TreePrinter(TreePrinter.Style.CANONICAL);
    parameters.forEach(printer::id);
    return printer.tree(
        plan.transformUpWithSubqueries(
            NodeKind.SUBQUERY_ALIAS,
            operator -> operator instanceof SubqueryAlias alias ? alias.child() : operator));
  }

  /** Whether the plan's text tells its rows. */
  static boolean isRepeatable(LogicalPlan plan) {
    return plan.resolved()
        && !plan.containsAny(NodeKind.mask(NodeKind.NONDETERMINISTIC, NodeKind.ERROR));
  }
}

package dev.aragonite.plan;

import com.google.common.hash.Hashing;
import dev.aragonite.expression.ExprId;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The text of a plan without its names, ids and layout: plans with equal texts give equal rows. */
final class CanonicalForm {
  private CanonicalForm() {}

  /**
   * The text of a plan, whose outer references are told apart by their place among the parameters.
   */
  static String of(LogicalPlan plan, List<ExprId> parameters) {
    TreePrinter printer = new TreePrinter(TreePrinter.Style.CANONICAL);
    parameters.forEach(printer::id);
    return printer.tree(
        plan.transformUpWithSubqueries(
            NodeKind.SUBQUERY_ALIAS,
            operator -> operator instanceof SubqueryAlias alias ? alias.child() : operator));
  }

  static String digest(LogicalPlan plan) {
    return Hashing.sha256().hashString(of(plan, List.of()), StandardCharsets.UTF_8).toString();
  }
}

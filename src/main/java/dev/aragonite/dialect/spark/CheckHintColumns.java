package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.from.Hint;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/**
 * Reports a column that a partitioning hint names and that its SELECT neither gives nor reads.
 *
 * <pre>
 * ResolvedHint repartition(nmae)  =>  COLUMN_NOT_FOUND
 * </pre>
 */
final class CheckHintColumns extends AnalyzerRule<ResolvedHint> {
  CheckHintColumns() {
    super(ResolvedHint.class, NodeKind.HINT);
  }

  @Override
  protected LogicalPlan apply(ResolvedHint plan, AnalysisContext context) {
    if (plan.contains(NodeKind.ERROR)) {
      return plan;
    }
    for (Hint hint : plan.hints()) {
      for (String option :
          SparkHints.isForPartitioning(hint.name()) ? hint.options() : List.<String>of()) {
        UnresolvedAttribute column = new UnresolvedAttribute(hint.origin(), List.of(option), true);
        if (!option.matches("[0-9]+") && !knows(plan.child(), column, context)) {
          context.report(NotFound.column(column, plan.scope(), context));
        }
      }
    }
    return plan;
  }

  private static boolean knows(
      LogicalPlan plan, UnresolvedAttribute column, AnalysisContext context) {
    return context.binder().bind(column, plan.scope()) != null
        || (plan instanceof UnaryPlan clause
            && !(plan instanceof SubqueryAlias)
            && knows(clause.child(), column, context));
  }
}

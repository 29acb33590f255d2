package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.Nodes;
import java.util.List;

/**
 * Reports a string as a key of ORDER BY or GROUP BY, where a column's name was meant.
 *
 * <pre>
 * Sort ['total' ASC]    =>    the same, and INVALID_GROUPING: A string cannot be a key of ORDER BY
 * </pre>
 */
final class RejectQuotedKeys extends AnalyzerRule<UnaryPlan> {
  RejectQuotedKeys() {
    super(UnaryPlan.class);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    List<Expression> keys =
        plan instanceof Sort sort
            ? Nodes.map(sort.order(), key -> key instanceof SortOrder ? key.children().get(0) : key)
            : plan instanceof UnresolvedAggregate ? plan.expressions() : List.of();
    for (Expression key : keys) {
      if (PostgresConversions.isUnknown(key)) {
        context.report(
            ErrorClass.INVALID_GROUPING
                .at(key.origin(), "A string cannot be a key of " + plan.clauseName())
                .withHelp("A column's name takes double quotes"));
      }
    }
    return plan;
  }
}

package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Values;
import java.util.function.UnaryOperator;

/**
 * Makes text of a constant that ends in a blank and becomes a column. It would be a CHAR, whose
 * last blanks do not count.
 *
 * <pre>
 * Project ['a ' AS x]    =>    Project [CAST('a ' AS VARCHAR) AS x]
 * </pre>
 */
final class KeepTrailingBlanks extends AnalyzerRule<LogicalPlan> {
  KeepTrailingBlanks() {
    super(LogicalPlan.class);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    UnaryOperator<Expression> keep =
        value ->
            PostgresConversions.isUnknown(value) && PostgresConversions.textOf(value).endsWith(" ")
                ? Cast.unresolved(value.origin(), value, Kind.STRING.type(context.types()))
                : value;
    return plan instanceof Values
        ? plan.mapExpressions(keep)
        : plan instanceof Project ? plan.mapExpressions(item -> item.mapChildren(keep)) : plan;
  }
}

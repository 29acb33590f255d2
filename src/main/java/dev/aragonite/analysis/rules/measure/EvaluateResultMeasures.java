package dev.aragonite.analysis.rules.measure;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.StatementRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.from.Delta;
import java.util.List;
import org.apache.calcite.sql.fun.SqlInternalOperators;

/**
 * Turns the host's measures among a statement's columns into values.
 *
 * <pre>
 * TableScan t [m#1]   =>   Project [M2V(m#1) AS m#2]
 *                          +- TableScan t [m#1]
 * </pre>
 */
public final class EvaluateResultMeasures extends StatementRule {
  @Override
  protected LogicalPlan apply(LogicalPlan statement, AnalysisContext context) {
    if (statement instanceof Delta) {
      return statement.mapChildren(query -> apply(query, context));
    }
    List<Attribute> columns = statement.output();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).dataType().isMeasure() && !context.config().validator().embeddedQuery()) {
        return context.resolve(
            new Project(
                statement.origin(),
                columns.stream().map(EvaluateResultMeasures::valueOf).toList(),
                statement));
      }
    }
    return statement;
  }

  private static Expression valueOf(Attribute column) {
    return column.dataType().isMeasure()
        ? Alias.of(
            UnresolvedFunction.of(column.origin(), SqlInternalOperators.M2V, column), column.name())
        : column;
  }
}

package dev.aragonite.analysis.rules.measure;

import dev.aragonite.analysis.AnalysisCheck;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;

/** Refuses a measure under DISTINCT, and outside an aggregate query where the host forbids that. */
public final class CheckMeasures implements AnalysisCheck {
  @Override
  public boolean concerns(LogicalPlan statement, AnalysisContext context) {
    return statement.contains(NodeKind.MEASURE)
        || !context.config().validator().nakedMeasuresInNonAggregateQuery();
  }

  @Override
  public void check(LogicalPlan operator, AnalysisContext context) {
    if (operator instanceof Distinct distinct && distinct.child().holds(NodeKind.MEASURE)) {
      context.report(ErrorClass.MISPLACED_MEASURE.at(distinct.origin(), "SELECT DISTINCT"));
    } else if (!context.config().validator().nakedMeasuresInNonAggregateQuery()
        && operator instanceof Project select
        && select.aggregateBelow() == null) {
      for (Expression item : select.items()) {
        if (Alias.strip(item) instanceof Attribute column
            && (column.dataType().isMeasure()
                || Measures.isMeasure(column, select.child(), context))) {
          context.report(
              ErrorClass.INVALID_MEASURE.at(
                  item.origin(), column.name(), "can only be read by an aggregate query"));
        }
      }
    }
  }
}

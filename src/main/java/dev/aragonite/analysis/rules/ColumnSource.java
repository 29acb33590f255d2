package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.View;
import org.jspecify.annotations.Nullable;

/**
 * One step down from a column towards where it comes from.
 *
 * @param input a child of the operator that gives the column, or the definition that it reads
 * @param value the column, computed over the output of that input
 */
public record ColumnSource(LogicalPlan input, Expression value) {
  /** Null if the column starts at this operator. */
  public static @Nullable ColumnSource of(
      LogicalPlan plan, Attribute column, AnalysisContext context) {
    int position = plan.positionOf(column.exprId());
    LogicalPlan definition = definitionOf(plan, context);
    if (position < 0) {
      return null;
    } else if (definition != null) {
      return new ColumnSource(definition, definition.output().get(position));
    } else if (plan instanceof Project || plan instanceof Aggregate) {
      return new ColumnSource(
          ((UnaryPlan) plan).child(), Alias.strip(plan.expressions().get(position)));
    }
    for (int i = plan.children().size() - 1; i >= 0; i--) {
      if (plan.children().get(i).positionOf(column.exprId()) >= 0) {
        return new ColumnSource(plan.children().get(i), column);
      }
    }
    return plan instanceof PassThroughPlan appending
        ? new ColumnSource(
            appending.child(),
            Alias.strip(appending.appended().get(position - appending.child().output().size())))
        : null;
  }

  /**
   * The plan behind a reference to a view or to a common table expression; null for any other
   * operator.
   */
  public static @Nullable LogicalPlan definitionOf(LogicalPlan plan, AnalysisContext context) {
    if (plan instanceof CteReference reference) {
      return reference.isInsideDefinition() ? null : context.definitionOf(reference.cte());
    }
    return plan instanceof View view ? view.definition() : null;
  }
}

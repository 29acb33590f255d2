package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.UnaryPlan;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The operators under a select list that belong to the same SELECT: from the top, any QUALIFY, the
 * windows and computed columns, HAVING, and the aggregate.
 */
public final class SelectBlock {
  private SelectBlock() {}

  /**
   * Puts an operator that appends columns under the select list, where QUALIFY has not filtered.
   */
  public static LogicalPlan append(LogicalPlan top, UnaryOperator<LogicalPlan> operator) {
    return top instanceof Filter filter && filter.clause() == Filter.Clause.QUALIFY
        ? filter.withChild(operator.apply(filter.child()))
        : operator.apply(top);
  }

  public static LogicalPlan extend(LogicalPlan top, Alias column) {
    return append(top, child -> new Extend(column.origin(), List.of(column), child));
  }

  /** Replaces the aggregate, or where there is none the rows that one would read. */
  public static LogicalPlan replaceBase(LogicalPlan top, UnaryOperator<LogicalPlan> replacement) {
    return isAboveBase(top)
        ? ((UnaryPlan) top).withChild(replaceBase(((UnaryPlan) top).child(), replacement))
        : replacement.apply(top);
  }

  public static boolean isAboveBase(LogicalPlan plan) {
    if (plan instanceof Filter filter) {
      return filter.clause() != Filter.Clause.WHERE;
    }
    return plan instanceof PassThroughPlan
        && !(plan instanceof MergedKeys || plan instanceof Sort || plan instanceof Distinct);
  }

  /** The select list that an ORDER BY belongs to, or null if it sorts some other kind of query. */
  public static @Nullable Project selectListOf(Sort sort) {
    LogicalPlan child = sort.child() instanceof Distinct distinct ? distinct.child() : sort.child();
    return child instanceof Project select ? select : null;
  }

  /** Resolves further items over the input of a select list, to which operators may be added. */
  public static Project resolveOver(
      LogicalPlan input, List<? extends Expression> items, AnalysisContext context) {
    return (Project) context.resolve(new Project(items.get(0).origin(), items, input));
  }
}

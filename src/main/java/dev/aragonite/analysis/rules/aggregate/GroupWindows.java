package dev.aragonite.analysis.rules.aggregate;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Aggregate;
import org.apache.calcite.sql.SqlGroupedWindowFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** TUMBLE_START and its kin, which are computed from the grouping key that is their window. */
final class GroupWindows {
  private GroupWindows() {}

  static boolean isBound(Expression expression) {
    return expression instanceof Call call && call.operator().isGroupAuxiliary();
  }

  /** The bound over the aggregate's output; the key stands for the start of the window. */
  static Expression read(Call bound, Aggregate aggregate, AnalysisContext context) {
    SqlOperator window =
        requireNonNull(((SqlGroupedWindowFunction) bound.operator()).groupFunction);
    Expression wanted =
        new Call(
            bound.origin(), window, bound.children(), bound.dataType(), bound.implementation());
    for (int i = 0; i < aggregate.keys().size(); i++) {
      if (Alias.strip(aggregate.keys().get(i)).semanticEquals(wanted)) {
        Expression start = aggregate.output().get(i).withOrigin(bound.origin());
        return switch (bound.operator().getKind()) {
          case TUMBLE_END -> plus(start, bound.children().get(1));
          case HOP_END -> plus(start, bound.children().get(2));
          default -> start;
        };
      }
    }
    return context.reject(
        bound,
        ErrorClass.INVALID_GROUPING,
        bound.operator().getName()
            + " needs a "
            + window.getKind()
            + " with the same arguments in GROUP BY");
  }

  private static Expression plus(Expression start, Expression size) {
    return UnresolvedFunction.of(start.origin(), SqlStdOperatorTable.PLUS, start, size);
  }
}

package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisCheck;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Comparison;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;

/**
 * Requires of an ASOF join that it compares columns of its two sides: for equality in ON, and for
 * order in MATCH_CONDITION.
 *
 * <pre>
 * MATCH_CONDITION a.t + 1 &lt; b.t   =>   INVALID_JOIN
 * </pre>
 */
public final class CheckAsofJoins implements AnalysisCheck {
  @Override
  public boolean concerns(LogicalPlan statement, AnalysisContext context) {
    return statement.contains(NodeKind.ASOF_JOIN);
  }

  @Override
  public void check(LogicalPlan operator, AnalysisContext context) {
    if (!(operator instanceof Join join)
        || (join.type() != JoinType.ASOF && join.type() != JoinType.LEFT_ASOF)
        || join.contains(NodeKind.ERROR)) {
      return;
    } else if (join.expressions().size() != 2) {
      context.report(
          ErrorClass.INVALID_JOIN.at(join.origin(), "An ASOF join needs MATCH_CONDITION and ON"));
      return;
    }
    checkEqualities(join.expressions().get(0), join, context);
    Expression match = join.expressions().get(1);
    if (!comparesSides(match, SqlKind.ORDER_COMPARISON, join)) {
      context.report(
          ErrorClass.INVALID_JOIN.at(
              match.origin(),
              "MATCH_CONDITION must compare a column of each side with <, <=, > or >="));
    }
  }

  private static void checkEqualities(Expression condition, Join join, AnalysisContext context) {
    if (OperatorCall.isA(condition, SqlKind.AND)) {
      condition.children().forEach(part -> checkEqualities(part, join, context));
    } else if (!comparesSides(condition, Set.of(SqlKind.EQUALS), join)) {
      context.report(
          ErrorClass.INVALID_JOIN.at(
              condition.origin(),
              "The ON condition of an ASOF join must equate columns of the two sides"));
    }
  }

  private static boolean comparesSides(Expression condition, Set<SqlKind> kinds, Join join) {
    return condition instanceof Comparison comparison
        && kinds.contains(comparison.operator().getKind())
        && ((isColumnOf(join.left(), comparison.left())
                && isColumnOf(join.right(), comparison.right()))
            || (isColumnOf(join.right(), comparison.left())
                && isColumnOf(join.left(), comparison.right())));
  }

  private static boolean isColumnOf(LogicalPlan side, Expression value) {
    return value instanceof Cast cast
        ? isColumnOf(side, cast.child())
        : value instanceof AttributeReference column && side.positionOf(column.exprId()) >= 0;
  }
}

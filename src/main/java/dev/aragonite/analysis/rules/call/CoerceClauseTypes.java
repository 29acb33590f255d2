package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Gives a bare NULL or parameter the type that its clause demands: BOOLEAN for a condition, INTEGER
 * for OFFSET and FETCH.
 *
 * <pre>
 * Filter ?0    =>    Filter ?0:BOOLEAN
 * </pre>
 */
public final class CoerceClauseTypes extends AnalyzerRule<LogicalPlan> {
  public CoerceClauseTypes() {
    super(LogicalPlan.class, NodeKind.UNTYPED_PARAMETER, NodeKind.MISTYPED_CONDITION);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    if (plan instanceof Sort && plan.holds(NodeKind.UNTYPED_PARAMETER)) {
      return plan.mapExpressions(
          count ->
              count instanceof Parameter parameter
                  ? new Parameter(
                      count.origin(), parameter.index(), context.types().of(SqlTypeName.INTEGER))
                  : count);
    } else if (plan.holds(NodeKind.MISTYPED_CONDITION) && plan.expressionsResolved()) {
      return plan.mapExpressions(
          condition ->
              takesAnyType(condition)
                  ? context.typeChecker().coerce(condition, context.types().bool(true))
                  : condition);
    }
    return plan;
  }

  private static boolean takesAnyType(Expression condition) {
    SqlTypeName type = condition.dataType().getSqlTypeName();
    return !Filter.isCondition(condition)
        && (condition instanceof Parameter || type == SqlTypeName.NULL || type == SqlTypeName.ANY);
  }
}

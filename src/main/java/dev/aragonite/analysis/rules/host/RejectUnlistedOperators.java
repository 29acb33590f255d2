package dev.aragonite.analysis.rules.host;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;

/**
 * Refuses the operators that the parser knows by their syntax but the host's table lacks. It runs
 * before any rule adds calls of its own.
 *
 * <pre>
 * Filter ('a OVERLAPS 'b)    =>    Filter UNSUPPORTED_FEATURE
 * </pre>
 */
public final class RejectUnlistedOperators extends AnalyzerRule<LogicalPlan> {
  /** Calcite takes these for syntax and never looks them up, so tables do not list them. */
  private static final Set<SqlKind> SYNTAX =
      EnumSet.of(
          SqlKind.IN,
          SqlKind.NOT_IN,
          SqlKind.SOME,
          SqlKind.ALL,
          SqlKind.CASE,
          SqlKind.ROW,
          SqlKind.CAST,
          SqlKind.INTERVAL,
          SqlKind.DESCRIPTOR);

  public RejectUnlistedOperators() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_CALL);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.UNRESOLVED_CALL,
        node -> node instanceof UnresolvedFunction call ? checked(call, context) : node);
  }

  private static Expression checked(UnresolvedFunction call, AnalysisContext context) {
    SqlOperator operator = call.operator();
    return operator == null
            || operator.getSyntax() == SqlSyntax.INTERNAL
            || SYNTAX.contains(operator.getKind())
            || context.functions().lists(call)
        ? call
        : context.reject(
            call, ErrorClass.UNSUPPORTED_FEATURE, "The operator " + operator.getName());
  }
}

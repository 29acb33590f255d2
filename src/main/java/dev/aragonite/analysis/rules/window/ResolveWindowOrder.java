package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;

/**
 * Requires an order where the function needs one, and gives ranking functions the rows up to the
 * current one in that order.
 *
 * <pre>
 * 'rank() OVER (ORDER BY a#1)  =>  'rank() OVER (ORDER BY a#1 RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)
 * </pre>
 */
public final class ResolveWindowOrder extends AnalyzerRule<LogicalPlan> {
  public ResolveWindowOrder() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_WINDOW);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return WindowCalls.settle(
        plan,
        context,
        (window, function) -> {
          if (function == null || !WindowCalls.dependsOnOrder(window, function)) {
            return window;
          } else if (context.config().has(Feature.RANKING_IN_ANY_WINDOW)) {
            return ranked(window, function);
          } else if (function.requiresOrder() && window.spec().order().isEmpty()) {
            return context.reject(
                window,
                ErrorClass.INVALID_WINDOW,
                function.getName() + " needs an ORDER BY in its window");
          } else if (window.spec().frame() != null
              && !(context.config().has(Feature.RANKING_TAKES_ITS_OWN_FRAME)
                  && isOwnFrame(window.spec().frame(), function))) {
            return context.reject(
                window, ErrorClass.INVALID_WINDOW, function.getName() + " takes no ROWS or RANGE");
          }
          return ranked(window, function);
        });
  }

  private static Expression ranked(WindowExpression window, SqlOperator function) {
    return window.settled(
        WindowCalls.upTo(
            FrameBound.Position.CURRENT_ROW, function.getKind() == SqlKind.ROW_NUMBER));
  }

  /** Spark lets a ranking function spell out the frame that it has anyway. */
  private static boolean isOwnFrame(WindowFrame frame, SqlOperator function) {
    return function.getKind() != SqlKind.LAG
        && function.getKind() != SqlKind.LEAD
        && frame.equals(
            WindowCalls.upTo(
                FrameBound.Position.CURRENT_ROW, function.getKind() != SqlKind.CUME_DIST));
  }
}

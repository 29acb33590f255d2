package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.function.BiFunction;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** What the rules for window orders and frames share. */
final class WindowCalls {
  private WindowCalls() {}

  /**
   * Rewrites each call that is not settled and whose operands are resolved. The rewrite is also
   * given the call's function, which is null if that is not an aggregate or window function.
   */
  static LogicalPlan settle(
      LogicalPlan plan,
      AnalysisContext context,
      BiFunction<WindowExpression, @Nullable SqlOperator, Expression> rewrite) {
    return plan.transformExpressionsUp(
        NodeKind.UNRESOLVED_WINDOW,
        node -> {
          if (!(node instanceof WindowExpression window)
              || window.isSettled()
              || !window.spec().resolved()
              || !window.function().childrenResolved()) {
            return node;
          }
          SqlOperator function =
              window.function() instanceof UnresolvedFunction call
                  ? context.functions().aggregateOf(call)
                  : null;
          return rewrite.apply(
              ImplicitWindowOrder.supply(window, function, plan, context), function);
        });
  }

  /** Whether the order alone decides the frame, or the call is refused for want of an order. */
  static boolean dependsOnOrder(WindowExpression window, @Nullable SqlOperator function) {
    return function != null
        && (!function.allowsFraming()
            || (function.requiresOrder() && window.spec().order().isEmpty()));
  }

  static WindowFrame upTo(FrameBound.Position end, boolean rows) {
    return WindowFrame.of(
        rows, FrameBound.of(FrameBound.Position.UNBOUNDED_PRECEDING), FrameBound.of(end));
  }
}

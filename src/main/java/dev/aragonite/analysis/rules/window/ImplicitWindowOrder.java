package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.Monotonicity;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.UnaryPlan;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.jspecify.annotations.Nullable;

/**
 * Gives a window that needs an order, and has none, the order in which its table is known to be.
 */
final class ImplicitWindowOrder {
  private ImplicitWindowOrder() {}

  static WindowExpression supply(
      WindowExpression window,
      @Nullable SqlOperator function,
      LogicalPlan owner,
      AnalysisContext context) {
    WindowSpec spec = window.spec();
    WindowFrame frame = spec.frame();
    boolean needsOrder =
        (function != null && function.requiresOrder())
            || (frame != null && !frame.isRows() && frame.hasOffset());
    if (!needsOrder || !spec.order().isEmpty() || !(owner instanceof UnaryPlan clause)) {
      return window;
    }
    Aggregate aggregate = clause.aggregateBelow();
    Scope scope = clause.inputScope();
    for (Attribute column : scope.star(window.origin())) {
      SqlMonotonicity order =
          Monotonicity.of(column, aggregate == null ? clause.child() : aggregate.child(), context);
      if (!order.mayRepeat()) {
        // A join or a grouping keeps no order, so there all rows are peers.
        Expression key =
            aggregate == null && scope.relations().size() == 1
                ? column
                : Literal.of(0, context.types());
        return window.withSpec(
            new WindowSpec(
                spec.origin(),
                null,
                spec.partition(),
                List.of(
                    new SortOrder(
                        window.origin(), key, order.isDecreasing(), SortOrder.Nulls.DEFAULT)),
                frame));
      }
    }
    return window;
  }
}

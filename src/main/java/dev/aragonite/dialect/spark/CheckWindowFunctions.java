package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.util.Util;

/** Refuses the aggregates that Spark does not compute over a window, or only over a whole one. */
final class CheckWindowFunctions extends AnalyzerRule<LogicalPlan> {
  private static final Set<String> UNFRAMED =
      Set.of("median", "percentile_cont", "percentile_disc");

  CheckWindowFunctions() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_WINDOW);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return !context.config().has(Feature.OWN_MEANINGS)
        ? plan
        : plan.transformExpressionsUp(
            NodeKind.UNRESOLVED_WINDOW,
            node -> {
              if (node instanceof WindowExpression window
                  && window.function() instanceof UnresolvedFunction call) {
                String name = Util.last(call.name()).toLowerCase(Locale.ROOT);
                WindowFrame frame = window.spec().frame();
                boolean isWhole =
                    window.spec().order().isEmpty()
                        && (frame == null
                            || (frame.lower().position() == FrameBound.Position.UNBOUNDED_PRECEDING
                                && frame.upper().position()
                                    == FrameBound.Position.UNBOUNDED_FOLLOWING));
                if (call.modifiers().distinct()) {
                  return context.reject(
                      window, ErrorClass.INVALID_CALL, name, "cannot have both DISTINCT and OVER");
                } else if (UNFRAMED.contains(name) && !isWhole) {
                  return context.reject(
                      window,
                      ErrorClass.INVALID_WINDOW,
                      name + " takes no order or frame in its window");
                }
              }
              return node;
            });
  }
}

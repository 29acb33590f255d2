package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.Set;
import org.apache.calcite.util.Util;

/**
 * Finds a built-in function that is called with its schema. An extension's may be in any.
 *
 * <pre>
 * 'pg_catalog.lower('a)   =>   'lower('a)
 * </pre>
 */
final class DropSchemaOfBuiltins extends AnalyzerRule<LogicalPlan> {
  private final Set<String> builtins;

  DropSchemaOfBuiltins(Set<String> builtins) {
    super(LogicalPlan.class, NodeKind.QUALIFIED_FUNCTION);
    this.builtins = builtins;
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.QUALIFIED_FUNCTION,
        node ->
            node instanceof UnresolvedFunction call
                    && call.operator() == null
                    && call.name().size() == 2
                    && (call.name().get(0).equals("pg_catalog")
                        || (builtins.contains(call.name().get(1))
                            && !context.functions().exists(call)))
                ? new UnresolvedFunction(
                    call.origin(), Util.skip(call.name()), null, call.children(), call.modifiers())
                : node);
  }
}

package dev.aragonite.analysis.rules.host;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Parameter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * Gives parameters the types that the host knows for them. The rest are inferred as usual.
 *
 * <pre>
 * Project [?0, (?1 + 1)]    =>    Project [?0:VARCHAR, (?1 + 1)]
 * </pre>
 */
public final class DeclareParameterTypes extends AnalyzerRule<LogicalPlan> {
  private final IntFunction<@Nullable RelDataType> declared;

  public DeclareParameterTypes(IntFunction<@Nullable RelDataType> declared) {
    super(LogicalPlan.class, NodeKind.UNTYPED_PARAMETER);
    this.declared = declared;
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.UNTYPED_PARAMETER,
        node -> {
          if (!(node instanceof Parameter parameter)) {
            return node;
          }
          RelDataType type = declared.apply(parameter.index());
          return type == null
              ? node
              : new Parameter(
                  node.origin(), parameter.index(), context.types().withNullability(type, true));
        });
  }
}

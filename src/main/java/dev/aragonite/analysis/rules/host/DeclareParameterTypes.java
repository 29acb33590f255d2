package dev.aragonite.analysis.rules.host;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Parameter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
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
    // OFFSET and FETCH are INTEGER whatever is bound, as engines expect.
    return plan.mapExpressions(
        value ->
            plan instanceof Sort && value instanceof Parameter
                ? value
                : value.transformUp(
                    NodeKind.UNTYPED_PARAMETER.bit(),
                    node ->
                        node instanceof Parameter parameter ? typed(parameter, context) : node));
  }

  private Parameter typed(Parameter parameter, AnalysisContext context) {
    RelDataType type = declared.apply(parameter.index());
    return type == null
        ? parameter
        : new Parameter(
            parameter.origin(), parameter.index(), context.types().withNullability(type, true));
  }
}

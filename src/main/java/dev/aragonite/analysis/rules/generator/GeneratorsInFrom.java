package dev.aragonite.analysis.rules.generator;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/**
 * Makes a generator in FROM a select item over one row.
 *
 * <pre>
 * UnresolvedTableFunction explode ['nums]  =>  Project [explode('nums)]
 *                                              +- OneRowRelation
 * </pre>
 */
public final class GeneratorsInFrom extends AnalyzerRule<UnresolvedTableFunction> {
  public GeneratorsInFrom() {
    super(UnresolvedTableFunction.class, NodeKind.TABLE_FUNCTION);
  }

  @Override
  protected LogicalPlan apply(UnresolvedTableFunction function, AnalysisContext context) {
    return function.children().isEmpty()
            && context.functions().bind(function.call()) instanceof Generator generator
        ? new Project(
            function.origin(),
            List.of(new UnresolvedAlias(generator)),
            new OneRowRelation(function.origin()))
        : function;
  }
}

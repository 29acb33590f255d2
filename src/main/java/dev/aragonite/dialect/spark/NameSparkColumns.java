package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;

/**
 * Names a select item that has no alias as Spark does: by its text in a normal form.
 *
 * <pre>
 * Project [('a + 1), 'COUNT()]   =>   Project [('a + 1) AS `(a + 1)`, 'COUNT() AS `count(1)`]
 * </pre>
 */
final class NameSparkColumns extends AnalyzerRule<Project> {
  NameSparkColumns() {
    super(Project.class, NodeKind.UNRESOLVED_ALIAS);
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    return !context.config().has(Feature.OWN_MEANINGS)
        ? select
        : select.mapExpressions(
            item ->
                item instanceof UnresolvedAlias unnamed
                        && unnamed.writtenName() == null
                        && !unnamed.isBuilt()
                    ? unnamed.withName(ColumnName.of(unnamed.child()))
                    : item);
  }
}

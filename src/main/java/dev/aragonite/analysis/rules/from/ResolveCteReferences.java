package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedCteReference;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;

/**
 * Gives each use of a common table expression fresh ids for the columns of its definition.
 *
 * <pre>
 * UnresolvedCteReference c#1    =>    CteReference c#1 [a#4, b#5]
 * </pre>
 */
public final class ResolveCteReferences extends AnalyzerRule<UnresolvedCteReference> {
  public ResolveCteReferences() {
    super(UnresolvedCteReference.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedCteReference reference, AnalysisContext context) {
    RelDataType rowType = context.rowTypeOf(reference.cte());
    if (rowType != null && !context.config().has(Feature.REPEATED_COLUMN_NAMES)) {
      int repeated = Util.firstDuplicate(rowType.getFieldNames());
      if (repeated >= 0 && !context.hasErrors()) {
        context.report(
            ErrorClass.DUPLICATE_COLUMN_NAME.at(
                reference.cte().origin(),
                rowType.getFieldNames().get(repeated),
                "the columns of '" + reference.cte().name() + "'"));
      }
    }
    return rowType == null
        ? reference
        : new CteReference(
            reference.origin(),
            reference.cte(),
            reference.isInsideDefinition(),
            rowType,
            context.types());
  }
}

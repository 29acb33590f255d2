package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.tree.Nodes;
import java.util.List;

/**
 * Gives a set operation its columns, and casts its children to their types.
 *
 * <pre>
 * Union ALL []                 Union ALL [a#4]
 * +- Project [a#1]      =>     +- Project [CAST(a#1 AS BIGINT) AS a#3]
 * |                            |  +- Project [a#1]
 * +- Project [big#2]           +- Project [big#2]
 * </pre>
 */
public final class WidenSetOperationTypes extends AnalyzerRule<SetOperation> {
  public WidenSetOperationTypes() {
    super(SetOperation.class);
  }

  @Override
  protected LogicalPlan apply(SetOperation operation, AnalysisContext context) {
    if (operation.resolved()) {
      return operation;
    }
    List<Attribute> columns =
        CommonColumns.of(operation.kind().name(), operation.children(), context);
    if (columns == null) {
      return ErrorPlan.replacing(operation, null);
    }
    return new SetOperation(
        operation.origin(),
        operation.kind(),
        operation.isAll(),
        Nodes.map(operation.children(), child -> CommonColumns.castBranch(child, columns, context)),
        columns);
  }
}

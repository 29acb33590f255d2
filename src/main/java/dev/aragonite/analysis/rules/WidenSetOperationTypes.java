package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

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
    List<Attribute> common =
        CommonColumns.of(operation.kind().name(), operation.children(), context);
    if (common == null) {
      return ErrorPlan.replacing(operation, null);
    }
    List<Attribute> columns = new ArrayList<>(common.size());
    for (Attribute column : common) {
      columns.add(
          column.withNullability(
              column.nullable() && letsNullThrough(operation, columns.size()), context.types()));
    }
    return new SetOperation(
        operation.origin(),
        operation.kind(),
        operation.isAll(),
        Nodes.map(operation.children(), child -> CommonColumns.cast(child, columns, context)),
        columns);
  }

  private static boolean letsNullThrough(SetOperation operation, int position) {
    Predicate<LogicalPlan> nullable = child -> child.output().get(position).nullable();
    return switch (operation.kind()) {
      case UNION -> true;
      case INTERSECT -> operation.children().stream().allMatch(nullable);
      case EXCEPT -> nullable.test(operation.children().get(0));
    };
  }
}

package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedProposedRows;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives {@code excluded} the rows of its INSERT, under the table's names.
 *
 * <pre>
 * UnresolvedProposedRows                  Project [x#1 AS a#2]
 * +- TableWrite INSERT t [a]        =>    +- Project [x#1]
 *    +- Project [x#1]
 * </pre>
 */
final class ResolveProposedRows extends AnalyzerRule<UnresolvedProposedRows> {
  ResolveProposedRows() {
    super(UnresolvedProposedRows.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedProposedRows rows, AnalysisContext context) {
    if (!(rows.child() instanceof TableWrite insert)) {
      return ErrorPlan.replacing(rows, null);
    }
    List<Expression> items = new ArrayList<>();
    insert.writtenColumns().forEach((name, values) -> items.add(Alias.of(values.get(0), name)));
    return new Project(rows.origin(), items, insert.child());
  }
}

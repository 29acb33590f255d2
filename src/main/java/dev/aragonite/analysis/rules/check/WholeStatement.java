package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.names.DynamicColumns;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.from.Delta;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.fun.SqlInternalOperators;

/**
 * What depends on an operator being the top of its statement, where no rule can tell that it is.
 */
public final class WholeStatement {
  private WholeStatement() {}

  /** Checks an analysed statement, and turns the host's measures among its columns into values. */
  public static LogicalPlan finish(LogicalPlan analyzed, AnalysisContext context) {
    LogicalPlan statement =
        analyzed.contains(NodeKind.DYNAMIC_TABLE) ? DynamicColumns.resolve(analyzed) : analyzed;
    if (statement.contains(NodeKind.GUARDED_TABLE)) {
      CheckRequiredFilters.check(statement, context);
    }
    if (context.config().validator().embeddedQuery()) {
      return statement;
    } else if (statement.contains(NodeKind.STREAM)) {
      CheckStreams.check(statement, context);
    }
    List<Attribute> columns = statement.output();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).dataType().isMeasure()) {
        return statement instanceof Delta delta
            ? delta.withChild(values(delta.child(), context))
            : values(statement, context);
      }
    }
    return statement;
  }

  private static LogicalPlan values(LogicalPlan query, AnalysisContext context) {
    List<Expression> items = new ArrayList<>();
    for (Attribute column : query.output()) {
      items.add(
          column.dataType().isMeasure()
              ? Alias.of(
                  UnresolvedFunction.of(column.origin(), SqlInternalOperators.M2V, column),
                  column.name())
              : column);
    }
    return context.resolve(new Project(query.origin(), items, query));
  }
}

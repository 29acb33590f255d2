package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisCheck;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Lets a rolled-up column be read only by the aggregate functions that its table allows. */
public final class CheckRolledUpColumns implements AnalysisCheck {
  @Override
  public boolean concerns(LogicalPlan statement, AnalysisContext context) {
    return statement.contains(NodeKind.GUARDED_TABLE);
  }

  @Override
  public void check(LogicalPlan operator, AnalysisContext context) {
    if (operator.contains(NodeKind.GUARDED_TABLE)) {
      operator
          .expressions()
          .forEach(expression -> check(expression, null, null, operator, context));
    }
  }

  /**
   * Checks an expression.
   *
   * @param around the nearest operator that the user wrote around it
   */
  private static void check(
      Expression node,
      @Nullable Expression parent,
      @Nullable SqlOperator around,
      LogicalPlan operator,
      AnalysisContext context) {
    SqlOperator inner = node instanceof OperatorCall written ? written.operator() : around;
    node.children().forEach(child -> check(child, node, inner, operator, context));
    Aggregate aggregate = around == null ? null : operator.aggregateBelow();
    int position =
        aggregate != null && node instanceof Attribute result
            ? aggregate.positionOf(result.exprId())
            : -1;
    if (aggregate != null && position >= aggregate.keys().size()) {
      // The call was moved into the aggregate, but the table is asked about it where it was
      // written.
      check(aggregate.expressions().get(position), null, around, aggregate, context);
    }
    TableScan scan = node instanceof AttributeReference column ? scanOf(column, operator) : null;
    Table table = scan == null ? null : scan.table().unwrap(Table.class);
    if (scan == null || table == null) {
      return;
    }
    String name = scan.output().get(scan.positionOf(((Attribute) node).exprId())).name();
    if (table.isRolledUp(name)
        && !(parent instanceof AggregateCall call
            && context.typeChecker().takesRolledUp(call, around, table, name))) {
      context.report(
          ErrorClass.ROLLED_UP_COLUMN.at(
              node.origin(),
              name,
              parent instanceof AggregateCall call
                  ? call.function().getName()
                  : operator.clauseName()));
    }
  }

  /** A select list or a grouping that passes the column on has been refused already. */
  private static @Nullable TableScan scanOf(AttributeReference column, LogicalPlan operator) {
    for (LogicalPlan child : operator.children()) {
      if (child.positionOf(column.exprId()) >= 0
          && !(child instanceof Project || child instanceof Aggregate)) {
        return child instanceof TableScan scan ? scan : scanOf(column, child);
      }
    }
    return null;
  }
}

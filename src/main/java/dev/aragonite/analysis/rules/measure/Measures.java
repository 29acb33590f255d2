package dev.aragonite.analysis.rules.measure;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.ColumnSource;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.aggregate.Measure;
import dev.aragonite.expression.aggregate.MeasureOperand;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** What the rules for measures share. */
public final class Measures {
  private Measures() {}

  static boolean isMeasure(Expression column, LogicalPlan plan, AnalysisContext context) {
    return behind(column, plan, context) != null;
  }

  /**
   * The measure that a column of the plan is, if the operators since its definition have passed it
   * on.
   */
  private static @Nullable Measure behind(
      Expression column, LogicalPlan plan, AnalysisContext context) {
    Expression value = column;
    LogicalPlan rows = plan;
    while (value instanceof AttributeReference reference
        && !(rows instanceof Aggregate || rows instanceof Distinct)) {
      ColumnSource source = ColumnSource.of(rows, reference, context);
      if (source == null) {
        return null;
      }
      value = source.value();
      rows = source.input();
    }
    return value instanceof Measure measure ? measure : null;
  }

  /** The value for a group of a column that is not a key; null unless the column is a measure. */
  public static @Nullable Expression ofGroup(
      AttributeReference column, Aggregate aggregate, AnalysisContext context) {
    Expression value =
        call(
            column.origin(),
            List.of(column),
            aggregate.child(),
            aggregate.hasEmptyGroup(),
            context);
    return value == null || context.config().validator().nakedMeasuresInAggregateQuery()
        ? value
        : context.reject(
            column, ErrorClass.INVALID_MEASURE, column.name(), "must be inside AGGREGATE(...)");
  }

  /**
   * AGGREGATE of a column of the rows; null unless that is a measure. A table's own is left to the
   * host.
   *
   * @param operands the column, and then any FILTER
   */
  static @Nullable AggregateCall call(
      Origin origin,
      List<Expression> operands,
      LogicalPlan rows,
      boolean emptyGroup,
      AnalysisContext context) {
    Expression column = operands.get(0);
    RelDataType hosts = column.dataType().getMeasureElementType();
    if (hosts != null) {
      return new AggregateCall(
          origin, SqlInternalOperators.AGG_M2V, operands, CallModifiers.NONE, hosts);
    }
    Measure measure = behind(column, rows, context);
    if (measure == null) {
      return null;
    }
    boolean mayBeNull =
        (emptyGroup || operands.size() > 1)
            && (measure.formula().nullable() || !isAllAggregated(measure.formula()));
    return new AggregateCall(
        origin,
        SqlInternalOperators.AGG_M2V,
        Nodes.concat(List.of(new MeasureOperand(column, true)), Util.skip(operands)),
        CallModifiers.NONE,
        context.types().withNullability(column.dataType(), column.nullable() || mayBeNull));
  }

  /** Whether a formula reads columns only inside aggregate calls, and no other measure. */
  static boolean isAllAggregated(Expression formula) {
    return AggregateCall.isGroupAggregate(formula)
        ? !isCall(formula)
        : !(formula instanceof AttributeReference)
            && formula.children().stream().allMatch(Measures::isAllAggregated);
  }

  /** Whether the expression is AGGREGATE of a measure that a select list defines. */
  static boolean isCall(Expression expression) {
    return expression instanceof AggregateCall
        && !expression.children().isEmpty()
        && expression.children().get(0) instanceof MeasureOperand;
  }

  /** A scalar subquery that computes aggregate calls over all the rows. */
  static Expression over(LogicalPlan rows, Expression calls) {
    Origin origin = calls.origin();
    return new Subquery(
        origin,
        Subquery.Form.SCALAR,
        List.of(),
        new Project(origin, List.of(Alias.of(calls, "$measure")), rows));
  }
}

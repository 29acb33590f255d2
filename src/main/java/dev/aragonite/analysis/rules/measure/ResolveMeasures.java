package dev.aragonite.analysis.rules.measure;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.aggregate.Measure;
import dev.aragonite.expression.aggregate.MeasureOperand;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.UnresolvedMeasure;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;

/**
 * Gives a measure its value on one row, and types AGGREGATE of one.
 *
 * <pre>
 * Project ['MEASURE(SUM(a#1)) AS m#2]   =>   Project [MEASURE(SUM(a#1)) AS m#2], on one row
 *                                            SUM(a#1) OVER (ROWS CURRENT ROW)
 * </pre>
 */
public final class ResolveMeasures extends AnalyzerRule<LogicalPlan> {
  public ResolveMeasures() {
    super(LogicalPlan.class, NodeKind.MEASURE);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.MEASURE,
        node -> {
          if (node instanceof UnresolvedMeasure measure && measure.childrenResolved()) {
            return define(measure, plan, context);
          }
          return node instanceof UnresolvedFunction call
                  && !call.children().isEmpty()
                  && call.children().get(0) instanceof MeasureOperand operand
                  && operand.childrenResolved()
              ? use(call, operand.child(), plan, context)
              : node;
        });
  }

  private static Expression define(
      UnresolvedMeasure measure, LogicalPlan select, AnalysisContext context) {
    Expression formula = measure.child();
    if (formula.contains(NodeKind.ERROR)) {
      return ErrorExpression.following(measure);
    } else if (formula.contains(NodeKind.WINDOW_CALL)) {
      return context.reject(formula, ErrorClass.MISPLACED_WINDOW, "a measure");
    } else if (formula.contains(NodeKind.UNTYPED_PARAMETER)) {
      return measure;
    }
    for (Expression item : select.expressions()) {
      boolean aggregates =
          !(Alias.strip(item) instanceof UnresolvedMeasure)
              && item.find(node -> isGroupCall(node, context)).isPresent();
      if (aggregates || select.aggregateBelow() != null) {
        return context.reject(measure, ErrorClass.MISPLACED_MEASURE, "an aggregate query");
      }
    }
    Expression nested =
        formula
            .find(
                node ->
                    node instanceof AggregateCall
                        && node.children().stream()
                            .anyMatch(operand -> operand.contains(NodeKind.AGGREGATE_CALL)))
            .orElse(null);
    return nested != null
        ? context.reject(nested, ErrorClass.MISPLACED_AGGREGATE, "another aggregate function")
        : new Measure(
            measure.origin(),
            formula,
            formula.transformUp(
                NodeKind.AGGREGATE_CALL.bit(),
                node ->
                    AggregateCall.isGroupAggregate(node) ? ofOneRow((AggregateCall) node) : node));
  }

  private static boolean isGroupCall(Expression node, AnalysisContext context) {
    return AggregateCall.isGroupAggregate(node)
        || (node instanceof UnresolvedFunction call
            && !call.modifiers().windowed()
            && context.functions().isAggregate(call));
  }

  private static Expression ofOneRow(AggregateCall call) {
    Origin origin = call.origin();
    if (Measures.isCall(call) && call.children().size() == 1) {
      return call.children().get(0).children().get(0);
    } else if (CallClause.argumentsOf(call).size() == call.children().size()) {
      FrameBound current = FrameBound.of(FrameBound.Position.CURRENT_ROW);
      CallModifiers modifiers = call.modifiers().withDistinct(false).withWindowed(true);
      return new WindowExpression(
          origin,
          new UnresolvedFunction(
              origin,
              List.of(call.function().getName()),
              call.function(),
              call.children(),
              modifiers),
          new WindowSpec(
              origin, null, List.of(), List.of(), WindowFrame.of(true, current, current)));
    }
    // A window takes no WITHIN GROUP and few FILTERs, so the row becomes a table of its own.
    LogicalPlan row = new OneRowRelation(origin);
    Map<ExprId, Alias> copies = new LinkedHashMap<>();
    Expression overCopies =
        call.transformUp(
            NodeKind.ATTRIBUTE.bit(),
            node ->
                node instanceof AttributeReference column
                    ? copies
                        .computeIfAbsent(
                            column.exprId(),
                            id -> Alias.of(new OuterReference(column), column.name()))
                        .toAttribute()
                    : node);
    if (Measures.isCall(call)) {
      overCopies =
          new UnresolvedFunction(
              origin,
              List.of("MIN"),
              SqlStdOperatorTable.MIN,
              Nodes.map(
                  overCopies.children(),
                  operand -> operand instanceof MeasureOperand measure ? measure.child() : operand),
              CallModifiers.NONE);
    }
    return Measures.over(
        copies.isEmpty() ? row : new Project(origin, List.copyOf(copies.values()), row),
        overCopies);
  }

  private static Expression use(
      UnresolvedFunction call, Expression column, LogicalPlan plan, AnalysisContext context) {
    List<Expression> clauses = Util.skip(call.children());
    SqlOperator function = context.functions().aggregateOf(call);
    if (function == null
        || function.getKind() != SqlKind.AGGREGATE_FN
        || column.contains(NodeKind.ERROR)) {
      return call.withNewChildren(Nodes.concat(List.of(column), clauses));
    } else if (!call.modifiers().equals(CallModifiers.NONE)
        || clauses.size() != CallClause.operandsOf(call, CallClause.Role.FILTER).size()) {
      return context.reject(
          call, ErrorClass.INVALID_CALL, "AGGREGATE", "takes no clause but FILTER");
    } else if (!clauses.stream().allMatch(Expression::resolved)) {
      return call;
    }
    for (Expression filter : clauses) {
      if (!Filter.isCondition(filter)) {
        return context.reject(
            filter, ErrorClass.CONDITION_NOT_BOOLEAN, "FILTER", filter.dataType());
      }
    }
    Aggregate aggregate = plan.aggregateBelow();
    Expression value =
        plan instanceof UnaryPlan clause
            ? Measures.call(
                call.origin(),
                Nodes.concat(List.of(column), clauses),
                aggregate == null ? clause.child() : aggregate.child(),
                aggregate == null || aggregate.hasEmptyGroup(),
                context)
            : null;
    return value != null
        ? value
        : context.reject(
            column,
            ErrorClass.INVALID_CALL,
            "AGGREGATE",
            "takes a measure, which '" + column.prettyString() + "' is not");
  }
}

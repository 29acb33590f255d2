package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The last resort of the Resolution batch: turns what no rule could resolve into errors. It takes
 * one kind of cause at a time, as the other rules may then be able to go on.
 *
 * <pre>
 * Project ['nmae]    =>    Project [ErrorExpression(COLUMN_NOT_FOUND)]
 * </pre>
 */
public final class RejectUnresolved extends AnalyzerRule<LogicalPlan> {
  public RejectUnresolved() {
    super(LogicalPlan.class);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    if (plan instanceof UnresolvedRelation relation) {
      return context.reject(plan, NotFound.table(relation, context));
    }
    List<Function<Expression, @Nullable Diagnostic>> causes =
        List.of(
            node -> unknownName(node, plan, context),
            RejectUnresolved::malformed,
            node -> misplaced(node, plan),
            node ->
                node instanceof Parameter && node.contains(NodeKind.UNTYPED_PARAMETER)
                    ? ErrorClass.UNTYPED_PARAMETER.at(node.origin())
                    : null,
            node -> notCondition(node, plan),
            node ->
                !node.resolved() && node.childrenResolved()
                    ? ErrorClass.UNSUPPORTED_FEATURE.at(
                        node.origin(),
                        "In " + plan.clauseName() + ", '" + node.prettyString() + "'")
                    : null);
    for (Function<Expression, @Nullable Diagnostic> cause : causes) {
      LogicalPlan rejected =
          plan.transformExpressionsDown(
              node -> {
                Diagnostic error = cause.apply(node);
                return error == null ? node : context.reject(error);
              });
      if (rejected != plan) {
        return rejected;
      }
    }
    return context.hasErrors()
        ? ErrorPlan.replacing(plan, null)
        : context.reject(plan, ErrorClass.UNSUPPORTED_FEATURE, "Here, " + plan.nodeName());
  }

  private static @Nullable Diagnostic unknownName(
      Expression node, LogicalPlan plan, AnalysisContext context) {
    if (node instanceof AttributeReference column
        && column.contains(NodeKind.BOUND_COLUMN)
        && plan.aggregateBelow() == null
        && !plan.hasInput(column.exprId())) {
      return ErrorClass.MISSING_INPUT.at(node.origin(), column.name(), plan.nodeName());
    } else if (node instanceof UnresolvedAttribute name) {
      return NotFound.column(name, plan.inputScope(), context);
    }
    return node instanceof WindowExpression window
            && window.spec().base() != null
            && !window.function().contains(NodeKind.UNRESOLVED_ATTRIBUTE)
        ? ErrorClass.WINDOW_NOT_FOUND.at(window.spec().origin(), window.spec().base())
        : null;
  }

  private static @Nullable Diagnostic malformed(Expression node) {
    if (node instanceof UnresolvedStar) {
      return ErrorClass.INVALID_STAR.at(
          node.origin(), "'" + node.prettyString() + "' is not allowed here");
    }
    return node instanceof UnresolvedField field && field.childrenResolved()
        ? ErrorClass.FIELD_NOT_FOUND
            .at(node.origin(), field.name(), field.child().prettyString())
            .withHelp("That is not a struct, but " + field.child().dataType() + ".")
        : null;
  }

  private static @Nullable Diagnostic misplaced(Expression node, LogicalPlan plan) {
    if (plan.computedKinds() != 0) {
      return null;
    } else if (node instanceof WindowExpression && node.resolved()) {
      return ErrorClass.MISPLACED_WINDOW.at(node.origin(), plan.clauseName());
    } else if (node instanceof GroupingConstruct construct
        && !(plan instanceof UnresolvedAggregate)) {
      return ErrorClass.INVALID_GROUPING.at(
          node.origin(), construct.form() + " is only allowed in GROUP BY");
    }
    return AggregateCall.isGroupAggregate(node)
        ? ErrorClass.MISPLACED_AGGREGATE.at(node.origin(), plan.clauseName())
        : null;
  }

  private static @Nullable Diagnostic notCondition(Expression node, LogicalPlan plan) {
    boolean isCondition =
        (plan instanceof Filter || plan instanceof Join)
            && plan.expressions().stream().anyMatch(top -> top == node);
    return isCondition && node.resolved() && !Filter.isCondition(node)
        ? ErrorClass.CONDITION_NOT_BOOLEAN.at(node.origin(), plan.clauseName(), node.dataType())
        : null;
  }
}

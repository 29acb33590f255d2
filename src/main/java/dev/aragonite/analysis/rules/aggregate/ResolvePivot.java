package dev.aragonite.analysis.rules.aggregate;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.analysis.rules.names.StarExpansion;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.AttributeSet;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.ScopedRelation;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.plan.unresolved.UnresolvedPivot;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/**
 * Rewrites a pivot as aggregation: it groups by the columns that nothing else reads, and filters
 * each aggregate once for each listed value.
 *
 * <pre>
 * UnresolvedPivot [(), (yr#2), (SUM(n#3)), (2023)]  =>  Project [k#1, 'SUM(n#3, FILTER (yr#2 = 2023)) AS 2023#4]
 * +- TableScan t [k#1, yr#2, n#3]                       +- UnresolvedAggregate [k#1]
 * </pre>
 */
public final class ResolvePivot extends AnalyzerRule<UnresolvedPivot> {
  public ResolvePivot() {
    super(UnresolvedPivot.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedPivot pivot, AnalysisContext context) {
    if (!pivot.expressionsResolved()) {
      return pivot;
    } else if (pivot.holds(NodeKind.ERROR) || !isValid(pivot, context)) {
      return ErrorPlan.replacing(pivot, null);
    }
    List<Expression> given = pivot.keys();
    List<Expression> keys = given != null ? given : unread(pivot);
    List<Expression> items =
        new ArrayList<>(
            Nodes.map(
                keys, key -> key instanceof NamedExpression ? key : new UnresolvedAlias(key)));
    for (int i = 0; i < pivot.values().size(); i++) {
      Expression condition = matching(pivot.axes(), pivot.values().get(i), context);
      for (Expression aggregate : pivot.aggregates()) {
        items.add(
            Alias.of(
                cell(Alias.strip(aggregate), condition, context),
                PivotNames.of(
                    pivot, i, aggregate, context.config().has(Feature.PIVOT_NAMES_FROM_VALUES))));
      }
    }
    Origin origin = pivot.origin();
    Project result =
        new Project(
            origin,
            items,
            new UnresolvedAggregate(origin, Nodes.map(keys, Alias::strip), pivot.child()));
    List<String> names = items.stream().map(SelectItems::nameOf).filter(Objects::nonNull).toList();
    return underItsName(
        pivot,
        context.config().has(Feature.REPEATED_COLUMN_NAMES) || Util.isDistinct(names)
            ? result
            : markingRepeats(result, names, context));
  }

  /**
   * As in Calcite, a name that two columns have is an error only where it is read, by a star too.
   */
  private static Project markingRepeats(
      Project result, List<String> names, AnalysisContext context) {
    LogicalPlan resolved = context.resolve(result);
    return new Project(
        result.origin(),
        Nodes.map(
            resolved.output(),
            column ->
                Collections.frequency(names, column.name()) > 1
                        && column instanceof AttributeReference repeated
                    ? repeated.withMetadata(Map.of(StarExpansion.AMBIGUOUS, "true"))
                    : column),
        resolved);
  }

  /** The columns of the input that the operator's expressions leave alone. */
  static List<Expression> unread(UnaryPlan plan) {
    AttributeSet read = plan.references();
    return plan.child().scope().star(plan.origin()).stream()
        .filter(column -> !read.contains(column))
        .map(Expression.class::cast)
        .toList();
  }

  /** The result goes by the name of the one relation that it was made from. */
  static LogicalPlan underItsName(UnaryPlan plan, Project result) {
    List<ScopedRelation> relations = plan.child().scope().relations();
    return relations.size() == 1 && !relations.get(0).qualifiers().isEmpty()
        ? new SubqueryAlias(plan.origin(), relations.get(0).qualifiers(), result)
        : result;
  }

  private static boolean isValid(UnresolvedPivot pivot, AnalysisContext context) {
    List<Diagnostic> errors = new ArrayList<>();
    boolean takesExpressions =
        context.config().has(Feature.PIVOT_OF_EXPRESSIONS) || pivot.isBuilt();
    for (Expression aggregate : pivot.aggregates()) {
      if (takesExpressions
          ? !aggregate.contains(NodeKind.AGGREGATE_CALL)
          : !AggregateCall.isGroupAggregate(Alias.strip(aggregate))) {
        errors.add(
            ErrorClass.INVALID_PIVOT.at(
                aggregate.origin(),
                "PIVOT takes aggregate functions, not '"
                    + Alias.strip(aggregate).prettyString()
                    + "'"));
      }
    }
    for (Expression value : pivot.values()) {
      if (value.children().size() != pivot.axes().size()) {
        errors.add(
            ErrorClass.COLUMN_COUNT_MISMATCH.at(
                value.origin(), "PIVOT", pivot.axes().size(), value.children().size()));
      } else if (value.containsAny(
          NodeKind.mask(NodeKind.ATTRIBUTE, NodeKind.AGGREGATE_CALL, NodeKind.NONDETERMINISTIC))) {
        errors.add(
            ErrorClass.INVALID_PIVOT.at(
                value.origin(), "The values that PIVOT lists must be constants"));
      }
    }
    errors.forEach(context::report);
    return errors.isEmpty();
  }

  /** In Spark's profile a listed NULL matches the rows that have one. */
  private static Expression matching(
      List<Expression> axes, Expression value, AnalysisContext context) {
    List<Expression> tests = new ArrayList<>();
    for (Expression part : value.children()) {
      boolean matchesNull = context.config().has(Feature.PIVOT_MATCHES_NULL) && part.nullable();
      tests.add(
          UnresolvedFunction.of(
              part.origin(),
              matchesNull ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM : SqlStdOperatorTable.EQUALS,
              axes.get(tests.size()),
              part));
    }
    return tests.size() == 1
        ? tests.get(0)
        : UnresolvedFunction.of(value.origin(), SqlStdOperatorTable.AND, tests);
  }

  /** In Spark's profile a number is NULL where no row has the value, even if it is a count. */
  private static Expression cell(
      Expression aggregate, Expression condition, AnalysisContext context) {
    Expression value =
        aggregate.transformUp(
            NodeKind.AGGREGATE_CALL.bit(),
            node ->
                AggregateCall.isGroupAggregate(node)
                    ? filtered((AggregateCall) node, condition)
                    : node);
    boolean isNullAnyway = aggregate instanceof AggregateCall && aggregate.nullable();
    if (!context.config().has(Feature.EMPTY_PIVOT_CELL_IS_NULL)
        || isNullAnyway
        || !SqlTypeUtil.isNumeric(aggregate.dataType())) {
      return value;
    }
    Origin origin = aggregate.origin();
    Expression rows =
        UnresolvedFunction.of(
            origin, SqlStdOperatorTable.COUNT, new CallClause(CallClause.Role.FILTER, condition));
    Expression anyRow =
        UnresolvedFunction.of(
            origin, SqlStdOperatorTable.GREATER_THAN, rows, Literal.of(0, context.types()));
    return UnresolvedFunction.of(
        origin,
        SqlStdOperatorTable.CASE,
        anyRow,
        value,
        Literal.nullOf(aggregate.dataType(), context.types()));
  }

  private static Expression filtered(AggregateCall call, Expression condition) {
    List<Expression> operands = new ArrayList<>();
    Expression filter = condition;
    for (Expression operand : call.children()) {
      if (operand instanceof CallClause clause && clause.role() == CallClause.Role.FILTER) {
        filter =
            UnresolvedFunction.of(
                call.origin(), SqlStdOperatorTable.AND, condition, clause.child());
      } else {
        operands.add(operand);
      }
    }
    operands.add(new CallClause(CallClause.Role.FILTER, filter));
    return call.untyped(operands);
  }
}

package dev.aragonite.analysis.rules.measure;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.ColumnSource;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.Measure;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.from.TableSample;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * The rows over which a measure is computed for one group.
 *
 * @param keys the group's keys, over those rows
 * @param filters further conditions on those rows
 */
record MeasureContext(
    LogicalPlan rows, List<Key> keys, List<Expression> filters, AnalysisContext context) {
  /**
   * A grouping key.
   *
   * @param ofRow its value on a row
   * @param ofGroup its value in the group
   * @param rolledUp with grouping sets, whether the group's set lacks the key
   */
  record Key(Expression ofRow, Attribute ofGroup, @Nullable Expression rolledUp) {}

  private static final long NOT_OF_ONE_ROW =
      NodeKind.mask(NodeKind.WINDOW_CALL, NodeKind.NONDETERMINISTIC);

  /** The group's value of a formula over the rows. */
  Expression valueOf(Expression formula) {
    if (Measures.isCall(formula)) {
      List<Expression> narrowed =
          Nodes.concat(filters, CallClause.operandsOf(formula, CallClause.Role.FILTER));
      return new MeasureContext(rows, keys, narrowed, context)
          .valueOfMeasure(formula.children().get(0).children().get(0));
    } else if (!formula.containsAny(NodeKind.mask(NodeKind.ATTRIBUTE, NodeKind.AGGREGATE_CALL))) {
      return formula;
    } else if (Measures.isAllAggregated(formula)) {
      return Measures.over(rowsOfGroup(), formula);
    }
    for (Key key : keys) {
      if (key.ofRow().semanticEquals(formula)) {
        return key.ofGroup();
      }
    }
    if (!(formula instanceof AttributeReference column)) {
      return formula.mapChildren(this::valueOf);
    }
    return Measures.isMeasure(column, rows, context)
        ? valueOfMeasure(column)
        : context.reject(
            ErrorClass.NOT_GROUPED
                .at(column.origin(), column.name())
                .withHelp("A measure reads it outside any aggregate function."));
  }

  private Expression valueOfMeasure(Expression column) {
    ColumnSource source = requireNonNull(ColumnSource.of(rows, (Attribute) column, context));
    if ((rows instanceof Sort sort && sort.limitsRows())
        || rows instanceof TableSample
        || isPadded(source.input())) {
      return context.reject(
          column,
          ErrorClass.UNSUPPORTED_FEATURE,
          "Grouping a measure through a limit, a sample or the padded side of a join");
    }
    List<Key> lowerKeys = new ArrayList<>();
    keys.forEach(
        key ->
            lowerKeys.add(
                new Key(lower(key.ofRow(), source.input()), key.ofGroup(), key.rolledUp())));
    MeasureContext below =
        new MeasureContext(
            source.input(),
            lowerKeys,
            Nodes.map(filters, filter -> lower(filter, source.input())),
            context);
    if (context.hasErrors()) {
      return ErrorExpression.following(column);
    }
    return source.value() instanceof Measure measure
        ? below.valueOf(measure.formula())
        : below.valueOfMeasure(source.value().withOrigin(column.origin()));
  }

  private boolean isPadded(LogicalPlan input) {
    return rows instanceof Join join
        && (input == join.left() ? join.type().padsLeft() : join.type().padsRight());
  }

  /** Restates a value of the rows as one of an input of theirs. */
  private Expression lower(Expression value, LogicalPlan input) {
    return value.transformUp(
        NodeKind.ATTRIBUTE.bit(),
        node -> {
          if (!(node instanceof AttributeReference column)) {
            return node;
          }
          ColumnSource source = ColumnSource.of(rows, column, context);
          if (source == null
              || source.input() != input
              || source.value().containsAny(NOT_OF_ONE_ROW)) {
            return context.reject(
                column,
                ErrorClass.UNSUPPORTED_FEATURE,
                "Grouping a measure by '"
                    + column.name()
                    + "', which is not of the measure's own rows,");
          }
          return source.value().withOrigin(column.origin());
        });
  }

  private LogicalPlan rowsOfGroup() {
    // A definition is kept as it was resolved, so its own groups' measures may not be expanded yet.
    LogicalPlan plan =
        rows.transformUpWithSubqueries(
            NodeKind.MEASURE,
            operator ->
                operator instanceof Aggregate aggregate
                    ? ExpandMeasures.expand(aggregate, context)
                    : operator);
    Origin origin = rows.origin();
    List<Expression> conditions = new ArrayList<>(filters);
    for (Key key : keys) {
      Expression same =
          UnresolvedFunction.of(
              origin,
              SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
              key.ofRow(),
              new OuterReference(key.ofGroup()));
      conditions.add(
          key.rolledUp() == null
              ? same
              : UnresolvedFunction.of(origin, SqlStdOperatorTable.OR, key.rolledUp(), same));
    }
    Expression all =
        conditions.size() == 1
            ? conditions.get(0)
            : UnresolvedFunction.of(origin, SqlStdOperatorTable.AND, conditions);
    plan = new SubqueryAlias(origin, List.of(), plan);
    return conditions.isEmpty() ? plan : new Filter(origin, all, plan);
  }
}

package dev.aragonite.analysis.rules.subquery;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Analyses a subquery against the scopes around it, gives each of its outer references an argument,
 * and types it.
 *
 * <pre>
 * Filter 'EXISTS(subquery)                Filter EXISTS(subquery of a#1)
 * +- TableScan t [a#1]              =>    +- TableScan t [a#1]
 * :- Filter ('b = 'a)                     :- Filter (b#2 = outer(a#1))
 * </pre>
 */
public final class ResolveSubquery extends AnalyzerRule<LogicalPlan> {
  public ResolveSubquery() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_SUBQUERY);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan owner, AnalysisContext context) {
    boolean movesToSelectList =
        owner instanceof Sort sort && SelectBlock.selectListOf(sort) != null;
    return owner.transformExpressionsUp(
        NodeKind.UNRESOLVED_SUBQUERY,
        node -> {
          if (!(node instanceof Subquery subquery)
              || subquery.isTyped()
              || (movesToSelectList && !subquery.isBound())) {
            return node;
          }
          Subquery bound = subquery.isBound() ? subquery : bind(subquery, owner, context);
          return bound.childrenResolved() ? SubqueryTypes.typed(bound, context) : bound;
        });
  }

  private static Subquery bind(Subquery subquery, LogicalPlan owner, AnalysisContext context) {
    Aggregate aggregate = owner.aggregateBelow();
    Scope names = owner.inputScope();
    if (aggregate != null && aggregate.groupingSets().size() > 1) {
      names = names.nullable(context.types());
    }
    LogicalPlan plan = context.inside(names, false).resolve(subquery.plan());
    List<ExprId> parameters = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (OuterReference reference : OuterReferences.freeIn(plan)) {
      parameters.add(reference.exprId());
      values.add(valueIn(aggregate == null ? owner : aggregate, Alias.strip(reference.value())));
    }
    return subquery.bound(plan, parameters, values);
  }

  /** The value as the operator that reads the outer query's rows computes it. */
  private static Expression valueIn(LogicalPlan reader, Expression value) {
    return value.transformUp(
        node -> {
          if (node instanceof AttributeReference column) {
            for (LogicalPlan input : reader.children()) {
              int position = input.positionOf(column.exprId());
              if (position >= 0) {
                return AttributeReference.to(
                    column,
                    column.origin(),
                    input.output().get(position).dataType(),
                    column.qualifiers());
              }
            }
            return new OuterReference(column);
          }
          return AggregateCall.isGroupAggregate(node)
              ? ((AggregateCall) node).untyped(node.children())
              : node;
        });
  }
}

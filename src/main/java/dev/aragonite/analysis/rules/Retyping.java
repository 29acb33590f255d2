package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Pair;

/** Brings the types in a resolved operator up to date with those that it reads. */
public final class Retyping {
  private Retyping() {}

  /** The operator with each column typed as its children give it. */
  public static LogicalPlan fromInputs(LogicalPlan plan, AnalysisContext context) {
    if (plan instanceof SetOperation operation) {
      return widened(operation, context.types());
    }
    LogicalPlan updated = columnsAsGiven(plan);
    return updated == plan ? plan : context.resolve(updated);
  }

  /** As {@link #fromInputs}, leaving the calls over changed columns to be typed. */
  public static LogicalPlan columnsAsGiven(LogicalPlan plan) {
    return plan.transformExpressionsUp(
        NodeKind.ATTRIBUTE,
        node -> node instanceof AttributeReference column ? asGiven(column, plan) : node);
  }

  private static Expression asGiven(AttributeReference column, LogicalPlan reader) {
    Aggregate aggregate = reader.aggregateBelow();
    for (LogicalPlan input :
        aggregate == null
            ? reader.children()
            : List.of(reader.children().get(0), aggregate.child())) {
      int position = input.positionOf(column.exprId());
      if (position >= 0) {
        return retyped(column, input.output().get(position).dataType());
      }
    }
    return column;
  }

  private static AttributeReference retyped(AttributeReference column, RelDataType type) {
    AttributeReference plain = column.withoutBoundMark();
    return type.equals(plain.dataType())
        ? plain
        : AttributeReference.to(plain, plain.origin(), type, plain.qualifiers());
  }

  private static LogicalPlan widened(SetOperation operation, Types types) {
    List<Attribute> columns = new ArrayList<>();
    for (Attribute column : operation.output()) {
      int position = columns.size();
      boolean nullable =
          column.nullable()
              || operation.children().stream()
                  .anyMatch(child -> child.output().get(position).nullable());
      columns.add(column.withNullability(nullable, types));
    }
    return Nodes.identical(columns, operation.output())
        ? operation
        : new SetOperation(
            operation.origin(), operation.kind(), operation.isAll(), operation.children(), columns);
  }

  /** The operator with the outer references in its subqueries typed as their arguments are. */
  public static LogicalPlan fromOuterValues(
      LogicalPlan plan, Map<ExprId, RelDataType> outerTypes, AnalysisContext context) {
    long kinds = NodeKind.mask(NodeKind.OUTER_REFERENCE, NodeKind.SUBQUERY);
    LogicalPlan current = fromInputs(plan, context);
    LogicalPlan updated =
        current.mapExpressions(
            top ->
                top.transformUp(
                    kinds,
                    node -> {
                      if (node instanceof OuterReference outer
                          && outerTypes.containsKey(outer.exprId())) {
                        RelDataType type = outerTypes.get(outer.exprId());
                        return outer.contains(NodeKind.BOUND_COLUMN)
                                || (type.isNullable() && !outer.nullable())
                            ? new OuterReference(
                                retyped((AttributeReference) outer.value().toAttribute(), type))
                            : node;
                      }
                      return node instanceof Subquery subquery ? inside(subquery, context) : node;
                    }));
    return updated == current ? current : context.resolve(updated);
  }

  private static Expression inside(Subquery subquery, AnalysisContext context) {
    if (subquery.parameters().isEmpty() || !subquery.childrenResolved()) {
      return subquery;
    }
    Map<ExprId, RelDataType> arguments = new HashMap<>();
    Pair.forEach(
        subquery.parameters(),
        subquery.outerValues(),
        (id, value) -> arguments.put(id, value.dataType()));
    LogicalPlan plan =
        subquery
            .plan()
            .transformUp(
                NodeKind.OUTER_REFERENCE.bit(),
                operator -> fromOuterValues(operator, arguments, context));
    return plan == subquery.plan()
        ? subquery
        : subquery.bound(plan, subquery.parameters(), subquery.outerValues());
  }
}

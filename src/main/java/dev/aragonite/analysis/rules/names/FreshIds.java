package dev.aragonite.analysis.rules.names;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.util.Pair;

/** Copies a resolved plan so that none of its output columns has the id that it had. */
final class FreshIds {
  private final Map<ExprId, ExprId> renewed = new HashMap<>();

  private FreshIds() {}

  static LogicalPlan of(LogicalPlan plan) {
    if (plan instanceof RelationLeaf relation) {
      return relation.newInstance();
    } else if (!definesOnlyAliases(plan)) {
      // Unions, generators and the like keep their columns to themselves; aliases over them do as
      // well.
      return new Project(
          plan.origin(),
          plan.output().stream().map(column -> Alias.of(column, column.name())).toList(),
          plan);
    }
    FreshIds ids = new FreshIds();
    LogicalPlan copy =
        plan.mapChildren(
                child -> {
                  LogicalPlan fresh = of(child);
                  Pair.forEach(
                      child.output(),
                      fresh.output(),
                      (before, after) -> ids.renewed.put(before.exprId(), after.exprId()));
                  return fresh;
                })
            .transformExpressionsUp(ids::inOperator);
    return copy instanceof MergedKeys merged ? merged.withSideKeys(ids::renew) : copy;
  }

  private static boolean definesOnlyAliases(LogicalPlan plan) {
    return plan instanceof Join join
        ? !join.isLateral()
        : plan instanceof UnaryPlan && plan.generatedColumns().isEmpty();
  }

  private Expression inOperator(Expression node) {
    if (node instanceof Alias alias) {
      return alias.newInstance();
    }
    return node instanceof Attribute column
        ? renew(column)
        : node instanceof Subquery subquery ? renew(subquery) : node;
  }

  private Expression inSubquery(Expression node) {
    if (node instanceof OuterReference outer && renewed.containsKey(outer.exprId())) {
      return new OuterReference(renew(outer.value().toAttribute()));
    }
    return node instanceof Subquery subquery ? renew(subquery) : node;
  }

  private Attribute renew(Attribute column) {
    return new AttributeReference(
        column.origin(),
        column.name(),
        column.dataType(),
        renew(column.exprId()),
        column.qualifiers(),
        column.metadata());
  }

  private ExprId renew(ExprId id) {
    return renewed.getOrDefault(id, id);
  }

  private Expression renew(Subquery subquery) {
    FreshIds parameters = new FreshIds();
    subquery.parameters().forEach(id -> parameters.renewed.put(id, renew(id)));
    LogicalPlan plan =
        subquery
            .plan()
            .transformUp(
                NodeKind.OUTER_REFERENCE.bit(),
                operator -> operator.transformExpressionsUp(parameters::inSubquery));
    return subquery
        .bound(plan, Nodes.map(subquery.parameters(), this::renew), subquery.outerValues())
        .typed(subquery.operands(), subquery.dataType());
  }
}

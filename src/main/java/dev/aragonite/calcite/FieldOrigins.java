package dev.aragonite.calcite;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.With;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table column that each result column is, unchanged, as JDBC's metadata reports it. */
final class FieldOrigins {
  private final Map<ExprId, List<String>> byId = new HashMap<>();
  private final Map<ExprId, LogicalPlan> ctes = new HashMap<>();

  private FieldOrigins() {}

  /** For each column, its table's qualified name and its own, or null if it is computed. */
  static List<@Nullable List<String>> of(LogicalPlan plan) {
    FieldOrigins origins = new FieldOrigins();
    origins.visit(plan);
    List<@Nullable List<String>> result = new ArrayList<>();
    plan.output().forEach(column -> result.add(origins.originOf(column)));
    return result;
  }

  private @Nullable List<String> originOf(Attribute column) {
    return column.metadata().containsKey(MergedKeys.MERGED) ? null : byId.get(column.exprId());
  }

  private void visit(LogicalPlan plan) {
    for (int i = 0; i < plan.children().size(); i++) {
      visit(plan.children().get(i));
      if (plan instanceof With with && i < with.ctes().size()) {
        ctes.put(with.ctes().get(i).id(), plan.children().get(i));
      }
    }
    if (plan instanceof CteReference reference) {
      LogicalPlan definition = ctes.get(reference.cte().id());
      for (int i = 0; definition != null && i < plan.output().size(); i++) {
        copy(definition.output().get(i), plan.output().get(i));
      }
    } else if (plan instanceof RelationLeaf relation) {
      plan.output()
          .forEach(
              column ->
                  byId.put(column.exprId(), Nodes.concat(relation.name(), List.of(column.name()))));
    }
    for (Expression expression : plan.expressions()) {
      if (expression instanceof Alias alias && alias.child() instanceof Attribute column) {
        copy(column, alias);
      }
    }
  }

  private void copy(Attribute from, NamedExpression to) {
    List<String> origin = originOf(from);
    if (origin != null) {
      byId.put(to.exprId(), origin);
    }
  }
}

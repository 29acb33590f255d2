package dev.aragonite.calcite;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.Sort;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table column that each result column is, as JDBC's metadata reports it. As in Calcite, only a
 * column of a table in the outermost FROM clause has one; lineage goes further.
 */
final class FieldOrigins {
  private FieldOrigins() {}

  /** For each column, its table's qualified name and its own, or null if it has no origin. */
  static List<@Nullable List<String>> of(LogicalPlan plan) {
    Project select = selectListOf(plan);
    List<@Nullable List<String>> origins = new ArrayList<>();
    for (int i = 0; i < plan.output().size(); i++) {
      origins.add(select == null ? null : originOf(select.items().get(i), select.child()));
    }
    return origins;
  }

  private static @Nullable Project selectListOf(LogicalPlan plan) {
    if (plan instanceof PassThroughPlan above && above.appended().isEmpty()) {
      return selectListOf(plan.children().get(0));
    } else if (!(plan instanceof Project project)) {
      return null;
    } else {
      boolean dropsSortKeys =
          project.child() instanceof Sort sort
              && sort.child() instanceof Project select
              && select.sqlSource() == project.sqlSource();
      return dropsSortKeys ? selectListOf(project.child()) : project;
    }
  }

  private static @Nullable List<String> originOf(Expression item, LogicalPlan input) {
    Expression value = Alias.strip(item);
    if (value instanceof GetField field) {
      List<String> struct = originOf(field.child(), input);
      return struct == null ? null : Nodes.concat(struct, List.of(field.name()));
    }
    return value instanceof AttributeReference column
            && !column.metadata().containsKey(MergedKeys.MERGED)
        ? originOf(column.exprId(), input)
        : null;
  }

  private static @Nullable List<String> originOf(ExprId id, LogicalPlan plan) {
    int position = plan.positionOf(id);
    if (position < 0 || plan instanceof CteReference || plan instanceof Project) {
      return null;
    } else if (plan instanceof RelationLeaf relation) {
      return Nodes.concat(relation.name(), List.of(relation.output().get(position).name()));
    } else if (plan instanceof Extend extend && extend.child().positionOf(id) < 0) {
      return originOf(
          extend.appended().get(position - extend.child().output().size()), extend.child());
    } else if (plan instanceof Aggregate aggregate) {
      return originOf(aggregate.expressions().get(position), aggregate.child());
    }
    return plan.children().stream()
        .filter(child -> child.positionOf(id) >= 0)
        .findFirst()
        .map(child -> originOf(id, child))
        .orElse(null);
  }
}

package dev.aragonite.calcite.map;

import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;
import org.jspecify.annotations.Nullable;

/** Maps ORDER BY, OFFSET and FETCH. */
final class SortMapper {
  private SortMapper() {}

  /** The sort that a plan is, or that it only drops the last columns of. */
  static @Nullable Sort atTopOf(LogicalPlan plan) {
    if (plan instanceof Project project
        && project.child() instanceof Sort sort
        && project.items().size() <= sort.output().size()) {
      for (int i = 0; i < project.items().size(); i++) {
        if (!project.items().get(i).semanticEquals(sort.output().get(i))) {
          return null;
        }
      }
      return sort;
    }
    return plan instanceof Sort sort ? sort : null;
  }

  /** Whether a sort is under the projections and filters at the top of a plan. */
  static boolean isBelow(LogicalPlan plan) {
    LogicalPlan below = plan;
    while (below instanceof Project
        || below instanceof Filter
        || below instanceof ResolvedHint
        || below instanceof With) {
      below = below instanceof With with ? with.body() : below.children().get(0);
    }
    return below instanceof Sort;
  }

  static RelNode map(Sort sort, RelMapper mapper) {
    RelNode sorted = withKeys(sort, mapper);
    return sort.order().stream()
            .allMatch(key -> ((SortOrder) key).child() instanceof AttributeReference)
        ? sorted
        : new OperatorInputs(mapper, sort, sorted).project(sort.output());
  }

  /** The sorted rows, with a column appended for each key that is not one. */
  static LogicalSort withKeys(Sort sort, RelMapper mapper) {
    LogicalPlan child = sort.child();
    OperatorInputs inputs =
        new OperatorInputs(
            mapper, child, sort.order().isEmpty() ? mapper.mapOrdered(child) : mapper.map(child));
    List<Expression> computed = new ArrayList<>();
    List<RelFieldCollation> keys = new ArrayList<>();
    for (Expression order : sort.order()) {
      Expression key = ((SortOrder) order).child();
      int position =
          key instanceof AttributeReference column
              ? inputs.positionOf(column.exprId())
              : child.output().size() + computed.size();
      if (!(key instanceof AttributeReference)) {
        computed.add(key);
      }
      keys.add(collation(position, (SortOrder) order));
    }
    RelNode input =
        computed.isEmpty() ? inputs.rel() : inputs.project(Nodes.concat(child.output(), computed));
    return LogicalSort.create(
        input,
        RelCollations.of(keys),
        sort.offset() == null ? null : inputs.rex(sort.offset()),
        sort.fetch() == null ? null : inputs.rex(sort.fetch()));
  }

  static RelFieldCollation collation(int position, SortOrder order) {
    return new RelFieldCollation(
        position,
        order.isDescending()
            ? RelFieldCollation.Direction.DESCENDING
            : RelFieldCollation.Direction.ASCENDING,
        order.nulls() == SortOrder.Nulls.LAST
            ? RelFieldCollation.NullDirection.LAST
            : RelFieldCollation.NullDirection.FIRST);
  }
}

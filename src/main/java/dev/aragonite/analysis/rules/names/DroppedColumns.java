package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.tree.Nodes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries the columns that a filter or a sort reads up through the projections that have dropped
 * them.
 */
final class DroppedColumns {
  private final UnaryPlan reader;
  private final AnalysisContext context;
  private final Map<ExprId, Attribute> carried = new LinkedHashMap<>();

  private DroppedColumns(UnaryPlan reader, AnalysisContext context) {
    this.reader = reader;
    this.context = context;
  }

  /**
   * The operator over an input that has what it reads, under a projection of the columns that it
   * had.
   */
  static LogicalPlan restore(UnaryPlan reader, AnalysisContext context) {
    DroppedColumns dropped = new DroppedColumns(reader, context);
    List<Expression> bound = Nodes.map(reader.expressions(), dropped::bind);
    return dropped.carried.isEmpty()
        ? reader
        : new Project(
            reader.origin(),
            reader.child().scope().star(reader.origin()),
            reader.with(bound, carry(reader.child(), dropped.carried.values())));
  }

  /** Every name is bound here, as a column that is carried up may make one ambiguous. */
  private Expression bind(Expression node) {
    if (node instanceof UnresolvedFunction call && context.functions().isAggregate(call)) {
      return node;
    }
    if (!(node instanceof Attribute column)) {
      return node.mapChildren(this::bind);
    }
    for (LogicalPlan below = reader.child(); below != null; below = inputOf(below)) {
      Expression found =
          column instanceof UnresolvedAttribute name
              ? new Names(below.scope(), context).bindLocally(name)
              : below.positionOf(column.exprId()) >= 0 ? column : null;
      if (found != null) {
        LogicalPlan source = below;
        if (found.references().toList().stream()
            .anyMatch(read -> source.positionOf(read.exprId()) < 0)) {
          return node;
        }
        found.foreachReference(
            read -> {
              if (reader.child().positionOf(read.exprId()) < 0) {
                carried.put(read.exprId(), read);
              }
            });
        return found;
      }
    }
    return node;
  }

  /** The operator's input, if more of its columns can be let through without changing the rows. */
  private static @Nullable LogicalPlan inputOf(LogicalPlan plan) {
    boolean open =
        plan instanceof Project
            || plan instanceof ResolvedHint
            || (plan instanceof PassThroughPlan && !(plan instanceof Distinct));
    return open ? plan.children().get(0) : null;
  }

  private static LogicalPlan carry(LogicalPlan plan, Collection<Attribute> columns) {
    List<Attribute> missing =
        columns.stream().filter(column -> plan.positionOf(column.exprId()) < 0).toList();
    if (missing.isEmpty()) {
      return plan;
    }
    LogicalPlan input = carry(plan.children().get(0), missing);
    return plan instanceof Project select
        ? new Project(plan.origin(), Nodes.concat(select.items(), missing), input)
        : plan.withNewChildren(List.of(input));
  }
}

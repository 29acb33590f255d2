package dev.aragonite.calcite.rewrite;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Gives each further use of a shared input correlation variables of its own. Calcite's SQL writer
 * and its decorrelators take a variable to have one owner, and go wrong where two declare it.
 */
public final class FreshVariables {
  private static final int MAX_COPIES = 20_000;

  private final Set<RelNode> visited = Sets.newIdentityHashSet();
  private final IdentityHashMap<RelNode, Boolean> correlated = new IdentityHashMap<>();
  private final Map<CorrelationId, CorrelationId> renamed = new HashMap<>();
  private int copies;

  private FreshVariables() {}

  public static RelNode apply(RelNode plan) {
    return new FreshVariables().visit(plan);
  }

  private RelNode visit(RelNode node) {
    if (!isCorrelated(node)) {
      return node;
    }
    boolean again = !visited.add(node);
    if (again && ++copies > MAX_COPIES) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(Origin.NONE, "The number of operators copied for correlated subqueries", MAX_COPIES)
          .toException();
    }
    boolean renames = again && !node.getVariablesSet().isEmpty();
    if (renames) {
      node.getVariablesSet().forEach(id -> renamed.put(id, node.getCluster().createCorrel()));
    }
    RelNode result = Plans.mapInputs(node, this::visit).accept(renaming(node));
    return renames ? declaringNewNames(result) : result;
  }

  private RexShuttle renaming(RelNode node) {
    return new RexShuttle() {
      @Override
      public RexNode visitCorrelVariable(RexCorrelVariable variable) {
        CorrelationId id = renamed.get(variable.id);
        return id == null
            ? variable
            : node.getCluster().getRexBuilder().makeCorrel(variable.getType(), id);
      }

      @Override
      public RexNode visitSubQuery(RexSubQuery subquery) {
        RelNode rows = visit(subquery.rel);
        return super.visitSubQuery(rows == subquery.rel ? subquery : subquery.clone(rows));
      }
    };
  }

  private RelNode declaringNewNames(RelNode node) {
    ImmutableSet<CorrelationId> ids =
        node.getVariablesSet().stream()
            .map(id -> renamed.getOrDefault(id, id))
            .collect(ImmutableSet.toImmutableSet());
    if (node instanceof LogicalFilter filter) {
      return LogicalFilter.create(filter.getInput(), filter.getCondition(), ids)
          .withHints(filter.getHints());
    } else if (node instanceof LogicalProject project) {
      return LogicalProject.create(
          project.getInput(), project.getHints(), project.getProjects(), node.getRowType(), ids);
    } else if (node instanceof LogicalJoin join) {
      return LogicalJoin.create(
          join.getLeft(),
          join.getRight(),
          join.getHints(),
          join.getCondition(),
          ids,
          join.getJoinType());
    } else if (node instanceof LogicalCorrelate lateral) {
      return LogicalCorrelate.create(
          lateral.getLeft(),
          lateral.getRight(),
          lateral.getHints(),
          ids.iterator().next(),
          lateral.getRequiredColumns(),
          lateral.getJoinType());
    }
    throw ErrorClass.UNSUPPORTED_FEATURE
        .at(Origin.NONE, "A second use of a correlated " + node.getRelTypeName())
        .toException();
  }

  /** Whether the plan declares or reads a variable; all else stays shared. */
  private boolean isCorrelated(RelNode node) {
    Boolean known = correlated.get(node);
    if (known == null) {
      boolean[] found = {!node.getVariablesSet().isEmpty()};
      node.getInputs().forEach(input -> found[0] |= isCorrelated(input));
      node.accept(
          new RexShuttle() {
            @Override
            public RexNode visitCorrelVariable(RexCorrelVariable variable) {
              found[0] = true;
              return variable;
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
              found[0] |= isCorrelated(subquery.rel);
              return super.visitSubQuery(subquery);
            }
          });
      known = found[0];
      correlated.put(node, known);
    }
    return known;
  }
}

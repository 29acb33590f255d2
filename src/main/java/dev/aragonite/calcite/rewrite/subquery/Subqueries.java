package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexNode;

/**
 * Removes the subqueries and lateral joins of a plan, innermost first.
 *
 * <p>Each becomes a dependent join ({@link OuterRows}), which {@link PushDown} turns into an
 * ordinary one. A {@code Correlate} remains only where that would change the meaning.
 */
public final class Subqueries {
  private final PlanFacts facts = new PlanFacts();
  private final IdentityHashMap<RelNode, RelNode> unnested = new IdentityHashMap<>();

  private Subqueries() {}

  /**
   * Returns a plan with the same rows and row type and no subquery. Shared inputs stay shared, and
   * a plan with nothing to remove is returned as it is.
   */
  public static RelNode unnest(RelNode plan) {
    return new Subqueries().visit(plan);
  }

  private RelNode visit(RelNode node) {
    RelNode result = unnested.get(node);
    if (result == null) {
      result = unnestOwn(Plans.mapInputs(node, this::visit));
      unnested.put(node, result);
    }
    return result;
  }

  private RelNode unnestOwn(RelNode node) {
    if (node instanceof Correlate lateral) {
      OuterRows outer = new OuterRows(facts, lateral.getLeft(), lateral.getVariablesSet());
      List<RexNode> columns = Operators.columns(lateral.getLeft());
      columns.addAll(outer.join(lateral.getRight(), lateral.getJoinType()));
      return Operators.conform(outer.rows(), columns, lateral.getRowType());
    }
    if (!Expressions.hasSubquery(node)) {
      return node;
    }
    Clauses clauses = new Clauses(facts, this::visit);
    if (node instanceof Filter filter) {
      return clauses.filter(filter.getInput(), filter.getCondition(), filter.getVariablesSet());
    }
    if (node instanceof Project project) {
      return clauses.project(project);
    }
    if (node instanceof Join join) {
      return new JoinCondition(facts, this::visit, join).unnest();
    }
    if (node instanceof TableFunctionScan scan) {
      return clauses.tableFunction(scan);
    }
    return node;
  }
}

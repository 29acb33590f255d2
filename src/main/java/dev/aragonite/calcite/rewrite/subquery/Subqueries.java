package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Removes the subqueries and lateral joins of a plan, innermost first. Calcite's decorrelators give
 * wrong rows for some shapes, such as nested NOT EXISTS, and fail on others.
 *
 * <p>Each becomes a dependent join ({@link OuterRows}), which {@link PushDown} turns into an
 * ordinary one. A {@code Correlate} remains only where that would change the meaning.
 */
public final class Subqueries {
  private final PlanFacts facts;
  private final IdentityHashMap<RelNode, RelNode> unnested = new IdentityHashMap<>();

  private Subqueries(Target target) {
    this.facts = new PlanFacts(target);
  }

  /**
   * Returns a plan with the same rows and row type and no subquery. Shared inputs stay shared, and
   * a plan with nothing to remove is returned as it is.
   */
  public static RelNode unnest(RelNode plan, Target target) {
    return new Subqueries(target).visit(plan);
  }

  RelNode visit(RelNode node) {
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
      List<RexNode> columns = Plans.columns(lateral.getLeft());
      columns.addAll(outer.join(lateral.getRight(), lateral.getJoinType()));
      return Plans.project(outer.rows(), columns, lateral.getRowType());
    }
    if (!Expressions.hasSubquery(node)) {
      return node;
    }

    if (node instanceof Filter filter) {
      return filter(filter.getInput(), filter.getCondition(), filter.getVariablesSet());
    }
    if (node instanceof Project project) {
      return project(project);
    }
    if (node instanceof Join join) {
      return new JoinCondition(facts, this, join).unnest();
    }
    if (node instanceof TableFunctionScan scan) {
      return tableFunction(scan);
    }
    return node;
  }

  /** Applies plain conjuncts first, then semi and anti joins, then what needs a value. */
  RelNode filter(RelNode input, RexNode condition, Set<CorrelationId> variables) {
    List<RexNode> plain = new ArrayList<>();
    List<RexNode> nested = new ArrayList<>();
    for (RexNode conjunct : Expressions.conjuncts(condition)) {
      (Expressions.hasSubquery(conjunct) ? nested : plain).add(conjunct);
    }
    OuterRows outer = new OuterRows(facts, Plans.filter(input, plain), variables);
    SubqueryValues values = new SubqueryValues(outer, this::visit);
    List<RexNode> remaining = new ArrayList<>();
    for (RexNode conjunct : nested) {
      if (!values.filterByJoin(conjunct)) {
        remaining.add(conjunct);
      }
    }
    remaining.replaceAll(values::condition);
    return Plans.project(
        Plans.filter(outer.rows(), remaining), Plans.columns(input), input.getRowType());
  }

  private RelNode project(Project project) {
    OuterRows outer = new OuterRows(facts, project.getInput(), project.getVariablesSet());
    SubqueryValues values = new SubqueryValues(outer, this::visit);
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    columns.replaceAll(column -> Expressions.flatten(outer.builder(), column.accept(values)));
    return Plans.project(outer.rows(), columns, project.getRowType());
  }

  /** Computes the arguments in a row of their own, and calls the function for that row. */
  private RelNode tableFunction(TableFunctionScan scan) {
    OuterRows outer = new OuterRows(facts, LogicalValues.createOneRow(scan.getCluster()), Set.of());
    SubqueryValues values = new SubqueryValues(outer, this::visit);
    RelNode call =
        scan.accept(
            new RexShuttle() {
              @Override
              public RexNode visitSubQuery(RexSubQuery subquery) {
                return outer.parameter(subquery.accept(values));
              }
            });
    List<RexNode> columns = outer.join(call, JoinRelType.INNER);
    return Plans.project(outer.rows(), columns, scan.getRowType());
  }
}

package dev.aragonite.calcite.rewrite.subquery;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/** Unnests the subqueries of a filter, a projection or a table function's arguments. */
final class Clauses {
  private final PlanFacts facts;
  private final UnaryOperator<RelNode> unnest;

  Clauses(PlanFacts facts, UnaryOperator<RelNode> unnest) {
    this.facts = facts;
    this.unnest = unnest;
  }

  /** Applies plain conjuncts first, then semi and anti joins, then what needs a value. */
  RelNode filter(RelNode input, RexNode condition, Set<CorrelationId> variables) {
    List<RexNode> plain = new ArrayList<>();
    List<RexNode> nested = new ArrayList<>();
    for (RexNode conjunct : Expressions.conjuncts(condition)) {
      (Expressions.hasSubquery(conjunct) ? nested : plain).add(conjunct);
    }
    OuterRows outer = new OuterRows(facts, Operators.filter(input, plain), variables);
    SubqueryValues values = new SubqueryValues(outer, unnest);
    List<RexNode> remaining = new ArrayList<>();
    for (RexNode conjunct : nested) {
      if (!values.filterByJoin(conjunct)) {
        remaining.add(conjunct);
      }
    }
    remaining.replaceAll(values::condition);
    return Operators.conform(
        Operators.filter(outer.rows(), remaining), Operators.columns(input), input.getRowType());
  }

  RelNode project(Project project) {
    OuterRows outer = new OuterRows(facts, project.getInput(), project.getVariablesSet());
    SubqueryValues values = new SubqueryValues(outer, unnest);
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    columns.replaceAll(column -> Expressions.flatten(outer.builder(), column.accept(values)));
    return Operators.conform(outer.rows(), columns, project.getRowType());
  }

  /** Computes the arguments in a row of their own, and calls the function for that row. */
  RelNode tableFunction(TableFunctionScan scan) {
    OuterRows outer = new OuterRows(facts, LogicalValues.createOneRow(scan.getCluster()), Set.of());
    SubqueryValues values = new SubqueryValues(outer, unnest);
    RelNode call =
        scan.accept(
            new RexShuttle() {
              @Override
              public RexNode visitSubQuery(RexSubQuery subquery) {
                return outer.parameter(subquery.accept(values));
              }
            });
    List<RexNode> columns = outer.join(call, JoinRelType.INNER);
    return Operators.conform(outer.rows(), columns, scan.getRowType());
  }
}

package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * A plan seen as filters and one projection over a base.
 *
 * @param conditions conjuncts over the base
 * @param columns the plan's columns, as expressions over the base
 */
record Peeled(RelNode base, List<RexNode> conditions, List<RexNode> columns) {
  /** Takes off the top filters, projections and sorts, for as long as they are wanted. */
  static Peeled of(RelNode plan, Predicate<RelNode> wanted) {
    if (wanted.test(plan)) {
      if (plan instanceof Project project
          && project.getProjects().stream().allMatch(Expressions::isStable)) {
        Peeled input = of(project.getInput(), wanted);
        return new Peeled(input.base, input.conditions, input.overBase(project.getProjects()));
      }
      if (plan instanceof Filter filter && RexUtil.isDeterministic(filter.getCondition())) {
        Peeled input = of(filter.getInput(), wanted);
        List<RexNode> added = input.overBase(Expressions.conjuncts(filter.getCondition()));
        return new Peeled(input.base, Nodes.concat(input.conditions, added), input.columns);
      }
      if (plan instanceof Sort sort && !Plans.isLimit(sort)) {
        return of(sort.getInput(), wanted);
      }
    }
    return new Peeled(plan, List.of(), Plans.columns(plan));
  }

  private List<RexNode> overBase(List<RexNode> expressions) {
    RexBuilder builder = base.getCluster().getRexBuilder();
    return expressions.stream().map(each -> Expressions.inline(builder, each, columns)).toList();
  }
}

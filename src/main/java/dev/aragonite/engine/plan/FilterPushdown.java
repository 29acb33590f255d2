package dev.aragonite.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.Rules;
import dev.aragonite.calcite.rewrite.scalar.Disjunctions;
import dev.aragonite.calcite.rewrite.scalar.Failures;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Moves each condition as far down as it may go, in one pass from the root; orders inner joins. */
public final class FilterPushdown {
  private static final int MAX_REPEATED_NODES = 20;

  private FilterPushdown() {}

  public static RelNode apply(RelNode node) {
    if (JoinGraph.startsAt(node)) {
      return JoinOrder.of(new JoinGraph(node), FilterPushdown::apply);
    }
    if (node instanceof LogicalFilter filter && filter.getVariablesSet().isEmpty()) {
      return push(filter);
    }
    if (node instanceof LogicalJoin join) {
      Join factored = withCondition(join, Disjunctions.factor(join.getCondition(), rex(join)));
      RelNode pushed = Rules.fire(CoreRules.JOIN_CONDITION_PUSH, factored);
      boolean safe = pushed != null && RexUtil.isDeterministic(join.getCondition());
      return descend(safe ? requireNonNull(pushed) : factored);
    }
    return Plans.mapInputs(node, FilterPushdown::apply);
  }

  private static RelNode push(LogicalFilter original) {
    RelNode input = original.getInput();
    if (!RexUtil.isDeterministic(original.getCondition())) {
      return Plans.mapInputs(original, FilterPushdown::apply);
    }
    List<RexNode> conditions = Disjunctions.factor(original.getCondition(), rex(original));
    if (input instanceof LogicalFilter below && RexUtil.isDeterministic(below.getCondition())) {
      conditions.addAll(0, RelOptUtil.conjunctions(below.getCondition()));
      return apply(Plans.filter(below.getInput(), conditions));
    }
    Map<Boolean, List<RexNode>> movable =
        conditions.stream().collect(Collectors.partitioningBy(c -> mayPass(c, input)));
    RelNode filter = Plans.filter(input, requireNonNull(movable.get(true)));
    RelOptRule rule = filter == input ? null : ruleFor(input);
    RelNode pushed = rule == null ? null : Rules.fire(rule, filter, input);
    return pushed == null
        ? Plans.filter(apply(input), conditions)
        : Plans.filter(descend(pushed), requireNonNull(movable.get(false)));
  }

  /** Goes on below what a rule made, past the conditions that the rule had to leave on top. */
  private static RelNode descend(RelNode pushed) {
    if (JoinGraph.startsAt(pushed) || pushed instanceof Project) {
      return apply(pushed);
    }
    return Plans.mapInputs(
        pushed, pushed instanceof Filter ? FilterPushdown::descend : FilterPushdown::apply);
  }

  private static @Nullable RelOptRule ruleFor(RelNode input) {
    if (input instanceof LogicalProject) {
      return CoreRules.FILTER_PROJECT_TRANSPOSE;
    } else if (input instanceof LogicalJoin) {
      return CoreRules.FILTER_INTO_JOIN;
    } else if (input instanceof LogicalAggregate) {
      return CoreRules.FILTER_AGGREGATE_TRANSPOSE;
    } else if (input instanceof LogicalCorrelate) {
      return CoreRules.FILTER_CORRELATE;
    }
    return input instanceof SetOp ? CoreRules.FILTER_SET_OP_TRANSPOSE : null;
  }

  /** Holds back what Calcite's rules would move wrongly, or to no profit. */
  private static boolean mayPass(RexNode condition, RelNode input) {
    ImmutableBitSet columns = RelOptUtil.InputFinder.bits(condition);
    if (input instanceof Project project) {
      return columns.asList().stream()
          .map(project.getProjects()::get)
          .allMatch(column -> isCheap(column) || isWorthRepeating(column, condition, project));
    }
    if (input instanceof SetOp) {
      RelDataType type = input.getRowType();
      return input.getInputs().stream().allMatch(i -> sameTypes(type, i.getRowType(), columns));
    }
    // An empty group gives a row even when no row is left to read.
    return !(input instanceof Aggregate aggregate && EmptyGroups.has(aggregate));
  }

  private static boolean isCheap(RexNode column) {
    return column instanceof RexLiteral || RexUtil.isReferenceOrAccess(column, true);
  }

  /** A computed column is computed again below, which pays if it spares a join some rows. */
  private static boolean isWorthRepeating(RexNode column, RexNode condition, Project project) {
    RelNode below = project.getInput();
    while (below instanceof Project || below instanceof Filter) {
      below = below.getInput(0);
    }
    boolean mayBeJoinKey =
        condition.isA(SqlKind.EQUALS) && RelOptUtil.InputFinder.bits(condition).cardinality() > 1;
    // Calcite's rule would leave an OR inside an OR, which its filters refuse.
    boolean mayNest =
        (column.isA(SqlKind.OR) || column.isA(SqlKind.AND))
            && RexUtil.findOperatorCall(((RexCall) column).getOperator(), condition) != null;
    return below instanceof Join
        && !mayNest
        && column.nodeCount() <= MAX_REPEATED_NODES
        && RexUtil.isDeterministic(column)
        && (mayBeJoinKey || Failures.cannotFail(column));
  }

  private static boolean sameTypes(RelDataType one, RelDataType other, ImmutableBitSet columns) {
    return columns.asList().stream()
        .allMatch(
            i ->
                SqlTypeUtil.equalSansNullability(
                    one.getFieldList().get(i).getType(), other.getFieldList().get(i).getType()));
  }

  private static Join withCondition(Join join, List<RexNode> conditions) {
    return join.copy(
        join.getTraitSet(),
        RexUtil.composeConjunction(rex(join), conditions),
        join.getLeft(),
        join.getRight(),
        join.getJoinType(),
        join.isSemiJoinDone());
  }

  private static RexBuilder rex(RelNode node) {
    return node.getCluster().getRexBuilder();
  }
}

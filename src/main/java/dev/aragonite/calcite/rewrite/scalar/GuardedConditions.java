package dev.aragonite.calcite.rewrite.scalar;

import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps a division, or a cast of text, from the rows that its condition rules out, in a plan that
 * is yet to be optimized. It leaves each conjunct one that an optimizer can still push to its
 * table, or use for a join or an index.
 */
public final class GuardedConditions {
  private final RexBuilder builder;

  /** The position of the first column of each table that the condition may read. */
  private final TreeSet<Integer> tables = new TreeSet<>();

  private GuardedConditions(RelNode node) {
    this.builder = node.getCluster().getRexBuilder();
    addTables(node.getInputs(), 0);
  }

  public static RelNode apply(RelNode node) {
    if (node instanceof Filter filter && isRisky(filter.getCondition())) {
      RexNode guarded = new GuardedConditions(node).guard(filter.getCondition());
      return filter.copy(node.getTraitSet(), filter.getInput(), guarded);
    } else if (node instanceof Join join && isRisky(join.getCondition())) {
      RexNode guarded = new GuardedConditions(node).guard(join.getCondition());
      return join.copy(
          node.getTraitSet(), guarded, join.getLeft(), join.getRight(), join.getJoinType(), false);
    }
    return node instanceof Project
        ? node.accept(shortCircuits(node.getCluster().getRexBuilder()))
        : node;
  }

  private static ShortCircuits shortCircuits(RexBuilder builder) {
    return new ShortCircuits(builder, term -> !isRisky(term));
  }

  private static boolean isRisky(RexNode expression) {
    if (!(expression instanceof RexCall call)) {
      return false;
    }
    boolean suspect =
        call.isA(SqlKind.CAST)
            ? SqlTypeUtil.isCharacter(call.getOperands().get(0).getType())
                && !SqlTypeUtil.isCharacter(call.getType())
            : call.isA(SqlKind.DIVIDE) || call.isA(SqlKind.MOD);
    return (suspect && Failures.mayFail(call) && Expressions.readsInput(call))
        || call.getOperands().stream().anyMatch(GuardedConditions::isRisky);
  }

  private void addTables(List<RelNode> inputs, int start) {
    for (RelNode input : inputs) {
      if (input instanceof Join join && join.getJoinType().projectsRight()) {
        addTables(join.getInputs(), start);
      } else {
        tables.add(start);
      }
      start += input.getRowType().getFieldCount();
    }
  }

  private RexNode guard(RexNode condition) {
    List<RexNode> guards = new ArrayList<>();
    List<RexNode> risky = new ArrayList<>();
    Expressions.conjuncts(condition).forEach(term -> (isRisky(term) ? risky : guards).add(term));
    List<RexNode> conjuncts = new ArrayList<>(guards);
    guards.removeIf(guard -> !Expressions.isStable(guard));
    for (RexNode term : risky) {
      RexNode lazy = term.accept(shortCircuits(builder));
      if (lazy instanceof RexCall key && isJoinKey(key)) {
        List<RexNode> sides =
            Nodes.map(key.getOperands(), side -> isRisky(side) ? guarded(side, guards) : side);
        conjuncts.add(builder.makeCall(key.getOperator(), sides));
      } else {
        conjuncts.add(guarded(lazy, guards));
      }
    }
    return Expressions.and(builder, conjuncts);
  }

  private boolean isJoinKey(RexCall call) {
    return call.isA(SqlKind.EQUALS)
        && call.getOperands().stream().allMatch(Expressions::readsInput)
        && !tablesOf(call.getOperands().get(0)).intersects(tablesOf(call.getOperands().get(1)));
  }

  /** The value where the conjuncts on its own tables hold, and elsewhere NULL. */
  private RexNode guarded(RexNode value, List<RexNode> guards) {
    ImmutableBitSet own = tablesOf(value);
    List<RexNode> tests = guards.stream().filter(test -> own.contains(tablesOf(test))).toList();
    return tests.isEmpty()
        ? value
        : Expressions.when(builder, Expressions.and(builder, tests), value);
  }

  private ImmutableBitSet tablesOf(RexNode expression) {
    return ImmutableBitSet.of(
        RelOptUtil.InputFinder.bits(expression).asList().stream().map(tables::floor).toList());
  }
}

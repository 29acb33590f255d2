package dev.aragonite.engine.codegen;

import dev.aragonite.calcite.rewrite.scalar.ShortCircuits;
import dev.aragonite.engine.runtime.Implementations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.adapter.enumerable.EnumerableHashJoin;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Litmus;

/**
 * Readies the expressions of an operator for code generation: lazy where needed, and not too long.
 */
public final class OperatorExpressions {
  private static final int ROUNDS = Calc.class.desiredAssertionStatus() ? 5 : 0;

  private final RexBuilder rexBuilder;
  private final Implementations implementations;
  private final ShortCircuits shortCircuits;
  private final Outlining outlining;

  OperatorExpressions(RelOptCluster cluster, RexBuilder rexBuilder, Outlining outlining) {
    this.rexBuilder = rexBuilder;
    this.implementations = new Implementations(cluster);
    this.shortCircuits = new ShortCircuits(rexBuilder);
    this.outlining = outlining;
  }

  RelNode prepare(RelNode node) {
    if (node instanceof EnumerableCalc calc) {
      return prepare(calc);
    }
    return node instanceof EnumerableHashJoin join ? prepare(join) : node;
  }

  private RelNode prepare(EnumerableHashJoin join) {
    List<RexNode> others = join.analyzeCondition().nonEquiConditions;
    RexNode residue = RexUtil.composeConjunction(rexBuilder, others);
    RexNode prepared = condition(residue, new RepeatedFlags(outlining::outline));
    if (prepared == residue) {
      return join;
    }
    List<RexNode> conditions = new ArrayList<>(RelOptUtil.conjunctions(join.getCondition()));
    conditions.removeAll(others);
    conditions.add(prepared);
    return EnumerableHashJoin.create(
        join.getLeft(),
        join.getRight(),
        RexUtil.composeConjunction(rexBuilder, conditions),
        join.getVariablesSet(),
        join.getJoinType());
  }

  private RelNode prepare(EnumerableCalc calc) {
    RexProgram program = calc.getProgram();
    List<RexNode> columns = program.expandList(program.getProjectList());
    NullTests nullTests = new NullTests(rexBuilder.getTypeFactory());
    NullableComparisons comparisons = new NullableComparisons(outlining::outline);
    RepeatedFlags repeatedFlags = new RepeatedFlags(outlining::outline);
    List<RexNode> exact = implementations.apply(comparisons.apply(nullTests.apply(columns)));
    List<RexNode> preparedColumns =
        outlining.apply(repeatedFlags.apply(shortCircuits.apply(exact)));
    RexLocalRef reference = program.getCondition();
    RexNode condition = reference == null ? null : program.expandLocalRef(reference);
    RexNode preparedCondition =
        condition == null
            ? null
            : condition(condition.accept(nullTests).accept(comparisons), repeatedFlags);
    if (preparedCondition == condition
        && IntStream.range(0, columns.size())
            .allMatch(i -> preparedColumns.get(i) == columns.get(i))) {
      return calc;
    }
    return calc(
        calc.getInput(),
        RexProgram.create(
            program.getInputRowType(),
            preparedColumns,
            preparedCondition,
            program.getOutputRowType().getFieldNames(),
            rexBuilder));
  }

  private RexNode condition(RexNode condition, RepeatedFlags repeatedFlags) {
    RexNode exact = condition.accept(implementations);
    return outlining.apply(shortCircuits.condition(exact).accept(repeatedFlags));
  }

  /** Calcite asserts that a program is normal, which can take it more than one round to make it. */
  public static EnumerableCalc calc(RelNode input, RexProgram program) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    RexProgram normal = program;
    for (int round = 0;
        round < ROUNDS && !normal.isNormalized(Litmus.IGNORE, rexBuilder);
        round++) {
      normal = normal.normalize(rexBuilder, null);
    }
    return EnumerableCalc.create(input, normal);
  }
}

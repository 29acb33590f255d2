package dev.aragonite.calcite.rewrite.scalar;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Finds the join keys and filters that hide inside an OR. */
public final class Disjunctions {
  private Disjunctions() {}

  /** The conjuncts of a condition, with what all branches of an OR share taken out of it. */
  public static List<RexNode> factor(RexNode condition, RexBuilder rexBuilder) {
    List<RexNode> conjuncts = new ArrayList<>();
    RexNode plain = new PlainConditions(rexBuilder).of(condition);
    for (RexNode conjunct : RelOptUtil.conjunctions(Comparisons.lighten(plain, rexBuilder))) {
      if (conjunct.isA(SqlKind.OR) && RexUtil.isDeterministic(conjunct)) {
        conjuncts.addAll(RelOptUtil.conjunctions(RexUtil.pullFactors(rexBuilder, conjunct)));
      } else {
        conjuncts.add(conjunct);
      }
    }
    return conjuncts;
  }

  /** What an OR implies for some columns alone, or null if a branch says nothing of them. */
  public static @Nullable RexNode restrict(
      RexNode or, ImmutableBitSet columns, RexBuilder rexBuilder) {
    List<RexNode> branches = new ArrayList<>();
    for (RexNode branch : RelOptUtil.disjunctions(or)) {
      List<RexNode> terms = new ArrayList<>(RelOptUtil.conjunctions(branch));
      // An implied filter sees rows that the join would drop, so it must not raise errors.
      terms.removeIf(
          term ->
              !columns.contains(RelOptUtil.InputFinder.bits(term)) || !Failures.cannotFail(term));
      if (terms.isEmpty()) {
        return null;
      }
      branches.add(RexUtil.composeConjunction(rexBuilder, terms));
    }
    return RexUtil.composeDisjunction(rexBuilder, branches);
  }
}

package dev.aragonite.calcite.rewrite.scalar;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;

/**
 * Calcite's code computes every operand of AND, OR and COALESCE, so {@code b <> 0 AND a / b > 1}
 * divides by zero. Where a later operand may fail, this writes the call as a CASE, which is lazy.
 */
final class ShortCircuits extends RexShuttle {
  /** The CASE names each operand twice, which must not compound without bound. */
  private static final int MAX_NESTING = 6;

  /** The code of a CASE nests as deep as it has branches, so a long one is made a tree. */
  private static final int MAX_BRANCHES = 16;

  private final RexBuilder rexBuilder;
  private final Predicate<RexNode> cannotFail;
  private int nesting;

  ShortCircuits(RexBuilder rexBuilder, Predicate<RexNode> cannotFail) {
    this.cannotFail = cannotFail;
    this.rexBuilder = rexBuilder;
  }

  @Override
  public RexNode visitCall(RexCall call) {
    boolean lazy = call.isA(List.of(SqlKind.AND, SqlKind.OR, SqlKind.COALESCE));
    if (!lazy || nesting == MAX_NESTING || !isGuarded(call.getOperands())) {
      return super.visitCall(call);
    }
    nesting++;
    List<RexNode> branches = call.isA(SqlKind.COALESCE) ? firstValue(call) : firstVerdict(call);
    nesting--;
    return rexBuilder.makeCall(call.getType(), SqlStdOperatorTable.CASE, branches);
  }

  private List<RexNode> firstValue(RexCall coalesce) {
    List<RexNode> operands = visitList(coalesce.getOperands());
    List<RexNode> branches = new ArrayList<>();
    for (RexNode operand : Util.skipLast(operands)) {
      Collections.addAll(
          branches, rexBuilder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, operand), operand);
    }
    branches.add(Util.last(operands));
    return branches;
  }

  private List<RexNode> firstVerdict(RexCall connective) {
    boolean verdict = connective.isA(SqlKind.OR);
    SqlOperator test = verdict ? SqlStdOperatorTable.IS_TRUE : SqlStdOperatorTable.IS_FALSE;
    List<RexNode> steps = steps(connective.getOperands(), connective.getOperator());
    List<RexNode> branches = ifAny(test, Util.skipLast(steps), verdict);
    branches.add(connective.clone(connective.getType(), steps));
    return branches;
  }

  /** The terms that cannot fail, as one step, and then each of the others. */
  private List<RexNode> steps(List<RexNode> terms, SqlOperator connective) {
    List<RexNode> safe = new ArrayList<>();
    List<RexNode> steps = new ArrayList<>();
    terms.forEach(term -> (cannotFail.test(term) ? safe : steps).add(term.accept(this)));
    if (!safe.isEmpty()) {
      steps.add(0, safe.size() == 1 ? safe.get(0) : rexBuilder.makeCall(connective, safe));
    }
    return steps;
  }

  /** The WHENs and THENs of a CASE that gives the verdict at the first step to pass the test. */
  private List<RexNode> ifAny(SqlOperator test, List<RexNode> steps, boolean verdict) {
    List<RexNode> tests = steps.stream().map(step -> rexBuilder.makeCall(test, step)).toList();
    while (tests.size() > MAX_BRANCHES) {
      tests = Lists.partition(tests, MAX_BRANCHES).stream().map(this::anyOf).toList();
    }
    return branches(tests, verdict);
  }

  private RexNode anyOf(List<RexNode> tests) {
    List<RexNode> branches = branches(tests, true);
    branches.add(rexBuilder.makeLiteral(false));
    return rexBuilder.makeCall(SqlStdOperatorTable.CASE, branches);
  }

  private List<RexNode> branches(List<RexNode> tests, boolean verdict) {
    List<RexNode> branches = new ArrayList<>();
    tests.forEach(test -> Collections.addAll(branches, test, rexBuilder.makeLiteral(verdict)));
    return branches;
  }

  private boolean isGuarded(List<RexNode> operands) {
    return operands.size() > 1 && !Util.skip(operands).stream().allMatch(cannotFail);
  }
}

package dev.aragonite.calcite.rewrite.scalar;

import com.google.common.collect.Lists;
import dev.aragonite.tree.Nodes;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Unwraps the conditions that query generators write, such as {@code (a = b) = TRUE OR 1 = 0}, so
 * that the keys and filters in them are found. A result is TRUE for the same rows, but may be
 * UNKNOWN where the condition was FALSE.
 */
final class PlainConditions {
  private final RexBuilder rexBuilder;

  PlainConditions(RexBuilder rexBuilder) {
    this.rexBuilder = rexBuilder;
  }

  RexNode of(RexNode condition) {
    if (!(condition instanceof RexCall call) || call.getOperands().isEmpty()) {
      return condition;
    }
    List<RexNode> operands = call.getOperands();
    return switch (call.getKind()) {
      case AND, OR -> connective(call);
      case IS_TRUE -> of(operands.get(0));
      case CAST -> SqlTypeUtil.isBoolean(operands.get(0).getType()) ? of(operands.get(0)) : call;
      case NOT -> negation(call, operands.get(0));
      case CASE -> isChoice(call, RexNode::isAlwaysTrue) ? of(operands.get(0)) : call;
      case EQUALS -> equality(call, operands.get(0), operands.get(1));
      default -> call;
    };
  }

  private RexNode connective(RexCall call) {
    List<RexNode> terms = Nodes.map(call.getOperands(), this::of);
    if (terms == call.getOperands()) {
      return call;
    }
    return call.isA(SqlKind.AND)
        ? RexUtil.composeConjunction(rexBuilder, terms)
        : RexUtil.composeDisjunction(rexBuilder, terms);
  }

  private RexNode negation(RexCall not, RexNode operand) {
    if (!(operand instanceof RexCall call)) {
      return not;
    } else if (call.isA(SqlKind.NOT)) {
      return of(call.getOperands().get(0));
    } else if (call.isA(SqlKind.NOT_EQUALS)) {
      return rexBuilder.makeCall(call.getType(), SqlStdOperatorTable.EQUALS, call.getOperands());
    } else if (call.isA(SqlKind.OR)
        && call.getOperands().stream().anyMatch(term -> term.isA(SqlKind.NOT_EQUALS))) {
      return of(
          RexUtil.composeConjunction(
              rexBuilder,
              Lists.transform(
                  call.getOperands(), term -> rexBuilder.makeCall(SqlStdOperatorTable.NOT, term))));
    }
    return not;
  }

  private RexNode equality(RexCall call, RexNode left, RexNode right) {
    if (isInteger(left) && isInteger(right)) {
      return rexBuilder.makeLiteral(left.equals(right));
    } else if (right instanceof RexLiteral
        && right.isAlwaysTrue()
        && SqlTypeUtil.isBoolean(left.getType())) {
      return of(left);
    }
    return isInteger(right) && left instanceof RexCall choice && isChoice(choice, right::equals)
        ? of(choice.getOperands().get(0))
        : call;
  }

  /**
   * Whether the call is a CASE of one condition and two literals, of which only the first passes.
   */
  private static boolean isChoice(RexCall call, Predicate<RexNode> test) {
    List<RexNode> operands = call.getOperands();
    return call.isA(SqlKind.CASE)
        && operands.size() == 3
        && operands.get(1) instanceof RexLiteral first
        && operands.get(2) instanceof RexLiteral second
        && first.getType().equals(second.getType())
        && test.test(first)
        && !test.test(second);
  }

  private static boolean isInteger(RexNode value) {
    return value instanceof RexLiteral literal
        && !literal.isNull()
        && value.getType().getSqlTypeName() == SqlTypeName.INTEGER;
  }
}

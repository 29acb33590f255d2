package dev.aragonite.engine.codegen;

import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Calcite's simplifier throws if, in a conjunction, it reduces one side of a comparison to NULL and
 * the other is a literal of another type. This hides the comparisons to which that can happen.
 */
final class NullableComparisons extends RexShuttle {
  private final UnaryOperator<RexNode> outline;

  NullableComparisons(UnaryOperator<RexNode> outline) {
    this.outline = outline;
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (!call.isA(SqlKind.BINARY_COMPARISON)) {
      return call;
    }
    RexNode left = call.getOperands().get(0);
    RexNode right = call.getOperands().get(1);
    boolean atRisk =
        ((RexUtil.isLiteral(left, true) && holdsNull(right))
                || (RexUtil.isLiteral(right, true) && holdsNull(left)))
            && !SqlTypeUtil.equalSansNullability(left.getType(), right.getType());
    return atRisk ? outline.apply(call) : call;
  }

  private static boolean holdsNull(RexNode expression) {
    return expression instanceof RexCall call
        && call.getOperands().stream()
            .anyMatch(operand -> RexLiteral.isNullLiteral(operand) || holdsNull(operand));
  }
}

package dev.aragonite.engine.codegen;

import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Calcite's code generator forgets, inside a branch of a CASE, the value of a flag that it has met
 * before: the second YEAR in {@code CASE WHEN YEAR(a) > 0 THEN YEAR(b) END}. This hands each such
 * call to a generator of its own. One instance sees the expressions of one operator.
 */
final class RepeatedFlags extends RexShuttle {
  private final UnaryOperator<RexNode> outline;
  private final Set<RexNode> seen = new HashSet<>();
  private int enclosingCases;

  RepeatedFlags(UnaryOperator<RexNode> outline) {
    this.outline = outline;
  }

  @Override
  public RexNode visitCall(RexCall call) {
    boolean repeated = false;
    for (RexNode operand : call.getOperands()) {
      if (operand instanceof RexLiteral flag && flag.getTypeName() == SqlTypeName.SYMBOL) {
        repeated |= !seen.add(flag);
      }
    }
    int cases = call.isA(SqlKind.CASE) ? 1 : 0;
    enclosingCases += cases;
    RexNode visited = super.visitCall(call);
    enclosingCases -= cases;
    return repeated && enclosingCases > 0 ? outline.apply(visited) : visited;
  }
}

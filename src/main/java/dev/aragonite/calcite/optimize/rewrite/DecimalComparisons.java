package dev.aragonite.calcite.optimize.rewrite;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Decimals compare by value, so rescaling a column to a wider type first is work for nothing. */
final class DecimalComparisons extends RexShuttle {
  private static final DecimalComparisons INSTANCE = new DecimalComparisons();

  private DecimalComparisons() {}

  static RexNode withoutWidening(RexNode condition) {
    return condition.accept(INSTANCE);
  }

  @Override
  public RexNode visitCall(RexCall call) {
    if (!call.isA(SqlKind.BINARY_COMPARISON)) {
      return call.isA(SqlKind.AND) || call.isA(SqlKind.OR) ? super.visitCall(call) : call;
    }
    List<RexNode> operands = call.getOperands().stream().map(DecimalComparisons::narrow).toList();
    return operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
  }

  private static RexNode narrow(RexNode operand) {
    if (!operand.isA(SqlKind.CAST)) {
      return operand;
    }
    RexNode value = ((RexCall) operand).getOperands().get(0);
    RelDataType from = value.getType();
    RelDataType to = operand.getType();
    boolean widens =
        value instanceof RexInputRef
            && SqlTypeUtil.isDecimal(from)
            && SqlTypeUtil.isDecimal(to)
            && to.isNullable() == from.isNullable()
            && to.getScale() >= from.getScale()
            && to.getPrecision() - to.getScale() >= from.getPrecision() - from.getScale();
    return widens ? value : operand;
  }
}

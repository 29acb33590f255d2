package dev.aragonite.calcite.rewrite.scalar;

import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Takes out of the comparisons of a condition the work that would be repeated for each row. */
final class Comparisons extends RexShuttle {
  private final RexBuilder rexBuilder;

  private Comparisons(RexBuilder rexBuilder) {
    this.rexBuilder = rexBuilder;
  }

  static RexNode lighten(RexNode condition, RexBuilder rexBuilder) {
    return condition.accept(new Comparisons(rexBuilder));
  }

  @Override
  public RexNode visitCall(RexCall call) {
    if (!call.isA(SqlKind.BINARY_COMPARISON)) {
      return call.isA(SqlKind.AND) || call.isA(SqlKind.OR) ? super.visitCall(call) : call;
    }
    List<RexNode> operands = call.getOperands().stream().map(o -> fold(narrow(o))).toList();
    return operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
  }

  /** Decimals compare by value, so a column need not be rescaled to a wider type. */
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

  /** A sum or difference of exact literals, perhaps cast, as a literal if its type holds it. */
  private RexNode fold(RexNode operand) {
    RelDataType type = operand.getType();
    if (!(operand instanceof RexCall call)
        || type.isNullable()
        || !(SqlTypeUtil.isDecimal(type) || type.getSqlTypeName() == SqlTypeName.INTEGER)
        || !call.isA(List.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.CAST))) {
      return operand;
    }
    BigDecimal total = null;
    for (RexNode term : call.getOperands()) {
      if (!(fold(term) instanceof RexLiteral literal
          && SqlTypeUtil.isExactNumeric(literal.getType())
          && literal.getValue() instanceof BigDecimal value)) {
        return operand;
      }
      total = total == null ? value : total.add(call.isA(SqlKind.MINUS) ? value.negate() : value);
    }
    int digits = SqlTypeUtil.isDecimal(type) ? type.getPrecision() - type.getScale() : 9;
    return total != null
            && total.scale() <= type.getScale()
            && total.precision() - total.scale() <= digits
        ? rexBuilder.makeExactLiteral(total.setScale(type.getScale()), type)
        : operand;
  }
}

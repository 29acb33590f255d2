package dev.aragonite.calcite.map;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Mends Calcite's formulas for means and variances. They cast sums and counts to the decimal type
 * of one operand, which those outgrow after a few rows.
 */
public final class Means extends RexShuttle {
  private final RexBuilder builder;

  private Means(RexBuilder builder) {
    this.builder = builder;
  }

  /** The formula with no cast that narrows a number but that of its result. */
  public static RexNode withWideSums(RexNode formula, RexBuilder builder) {
    return formula instanceof RexCall call
        ? call.clone(call.getType(), new Means(builder).visitList(call.getOperands()))
        : formula;
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (!call.isA(SqlKind.CAST)
        || !SqlTypeUtil.isDecimal(call.getType())
        || !SqlTypeUtil.isExactNumeric(call.getOperands().get(0).getType())) {
      return call;
    }
    RexNode operand = call.getOperands().get(0);
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType wide =
        types.createTypeWithNullability(
            types.decimalOf(operand.getType()), call.getType().isNullable());
    return wide.equals(operand.getType()) ? operand : call.clone(wide, call.getOperands());
  }
}

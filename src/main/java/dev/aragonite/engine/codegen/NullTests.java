package dev.aragonite.engine.codegen;

import java.util.List;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Retypes the operands of tests for NULL. A condition that has moved below an outer join or a union
 * may read columns that are no longer nullable, and Calcite's simplifier asserts that a strict call
 * is nullable exactly if an operand is.
 */
final class NullTests extends RexShuttle {
  private final RelDataTypeFactory types;

  NullTests(RelDataTypeFactory types) {
    this.types = types;
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    // The simplifier turns a comparison of truth values into such a test.
    boolean comparesTruths =
        call.isA(SqlKind.BINARY_COMPARISON)
            && SqlTypeUtil.isBoolean(call.getOperands().get(0).getType());
    return comparesTruths || call.isA(SqlKind.IS_NULL) || call.isA(SqlKind.IS_NOT_NULL)
        ? withExactOperands(call)
        : call;
  }

  private RexCall withExactOperands(RexCall call) {
    List<RexNode> operands = call.getOperands().stream().map(this::exact).toList();
    return operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
  }

  private RexNode exact(RexNode expression) {
    if (!(expression instanceof RexCall strict) || !isStrict(strict)) {
      return expression;
    }
    RexCall call = withExactOperands(strict);
    boolean nullable = call.getOperands().stream().anyMatch(each -> each.getType().isNullable());
    return nullable == call.getType().isNullable()
        ? call
        : call.clone(types.createTypeWithNullability(call.getType(), nullable), call.getOperands());
  }

  /** A cast and a subscript may give NULL for any operand. */
  private static boolean isStrict(RexCall call) {
    return Strong.policy(call) == Strong.Policy.ANY
        && !call.isA(List.of(SqlKind.CAST, SqlKind.SAFE_CAST, SqlKind.ITEM));
  }
}

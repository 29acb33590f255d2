package dev.aragonite.calcite.rewrite.scalar;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Tells which expressions can raise an error for some rows, and so must not meet rows early. */
public final class Failures {
  private static final Set<SqlKind> HARMLESS =
      Sets.union(
          SqlKind.COMPARISON,
          EnumSet.of(
              SqlKind.AND,
              SqlKind.OR,
              SqlKind.NOT,
              SqlKind.CASE,
              SqlKind.COALESCE,
              SqlKind.SEARCH,
              SqlKind.IS_DISTINCT_FROM,
              SqlKind.IS_NOT_DISTINCT_FROM,
              SqlKind.IS_NULL,
              SqlKind.IS_NOT_NULL,
              SqlKind.IS_TRUE,
              SqlKind.IS_NOT_TRUE,
              SqlKind.IS_FALSE,
              SqlKind.IS_NOT_FALSE,
              SqlKind.PLUS,
              SqlKind.MINUS,
              SqlKind.MINUS_PREFIX,
              SqlKind.TIMES,
              SqlKind.EXTRACT));

  private Failures() {}

  public static boolean cannotFail(RexNode expression) {
    return !(expression instanceof RexCall call)
        || (!mayFail(call) && call.getOperands().stream().allMatch(Failures::cannotFail));
  }

  /** Judges the call itself, not its operands. Overflow does not count. */
  public static boolean mayFail(RexCall call) {
    return switch (call.getKind()) {
      case CAST ->
          !RexUtil.isLosslessCast(call)
              && !widens(call.getOperands().get(0).getType(), call.getType());
      case DIVIDE, MOD ->
          !(call.getOperands().get(1) instanceof RexLiteral divisor
              && divisor.getValue() instanceof Number number
              && number.doubleValue() != 0);
      default -> !(call instanceof RexOver) && !HARMLESS.contains(call.getKind());
    };
  }

  private static boolean widens(RelDataType source, RelDataType target) {
    return SqlTypeUtil.equalSansNullability(source, target)
        || (SqlTypeUtil.isNumeric(source) && target.getSqlTypeName() == SqlTypeName.DOUBLE);
  }
}

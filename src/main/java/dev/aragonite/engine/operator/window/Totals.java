package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.engine.codegen.ExactSum;
import dev.aragonite.engine.codegen.RowFormats;
import java.math.BigDecimal;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** SUM, MIN or MAX over the frames of one partition. */
final class Totals {
  private final RelDataType type;
  private final SqlKind kind;
  private final FrameTree totals;

  Totals(RexCall call, Partition partition) {
    this.type = call.getType();
    this.kind = call.getKind();

    boolean approximate = SqlTypeUtil.isApproximateNumeric(type);
    BinaryOperator<Object> combine =
        switch (kind) {
          case MIN -> (left, right) -> NestedKey.comparePlain(left, right) <= 0 ? left : right;
          case MAX -> (left, right) -> NestedKey.comparePlain(left, right) >= 0 ? left : right;
          default ->
              approximate
                  ? (left, right) -> (Double) left + (Double) right
                  : (left, right) -> ((BigDecimal) left).add((BigDecimal) right);
        };
    this.totals =
        new FrameTree(
            partition.size(),
            row -> {
              Object value = partition.value(row, call.getOperands().get(0));
              if (value == null || !isSum(call.getKind())) {
                return value;
              }
              return approximate
                  ? (Object) SqlFunctions.toDouble(value)
                  : SqlFunctions.toBigDecimal(value);
            },
            combine);
  }

  /** Whether the call is one of these, over values that Java adds or orders as SQL does. */
  static boolean handles(RexCall call) {
    if (call.getOperands().size() != 1) {
      return false;
    }
    RelDataType operand = call.getOperands().get(0).getType();
    if (isSum(call.getKind())) {
      return RowFormats.isPlainNumber(operand) && RowFormats.isPlainNumber(call.getType());
    }
    return (call.isA(SqlKind.MIN) || call.isA(SqlKind.MAX))
        && operand.getSqlTypeName() == call.getType().getSqlTypeName()
        && !RelDataTypeFactoryImpl.isJavaType(operand)
        && (RowFormats.isPlainNumber(operand)
            || SqlTypeUtil.isBoolean(operand)
            || SqlTypeUtil.isDatetime(operand)
            || (SqlTypeUtil.isCharacter(operand)
                && requireNonNull(operand.getCollation()).getCollator() == null));
  }

  private static boolean isSum(SqlKind kind) {
    return kind == SqlKind.SUM || kind == SqlKind.SUM0;
  }

  @Nullable Object of(Frame frame) {
    Object total = totals.of(frame);
    if (total == null) {
      return kind == SqlKind.SUM0 ? asSum(BigDecimal.ZERO) : null;
    }
    return isSum(kind) ? asSum((Number) total) : total;
  }

  private Object asSum(Number total) {
    return switch (type.getSqlTypeName()) {
      case DECIMAL -> total;
      case REAL -> total.floatValue();
      case FLOAT, DOUBLE -> total.doubleValue();
      default -> ExactSum.as(type.getSqlTypeName(), (BigDecimal) total);
    };
  }
}

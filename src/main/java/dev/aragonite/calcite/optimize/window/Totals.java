package dev.aragonite.calcite.optimize.window;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.optimize.compile.ExactSum;
import dev.aragonite.calcite.runtime.NestedKey;
import java.math.BigDecimal;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * SUM, MIN or MAX over the frames of one partition, each in logarithmic time: a binary tree holds
 * the total of the rows below each of its nodes.
 */
final class Totals {
  private final RelDataType type;
  private final SqlKind kind;
  private final BinaryOperator<Object> combine;
  private final int size;

  /** Node n has the children 2n and 2n + 1, and the rows are the later half. */
  private final @Nullable Object[] tree;

  Totals(RexCall call, Partition partition) {
    this.type = call.getType();
    this.kind = call.getKind();
    this.size = partition.size();
    this.tree = new Object[2 * size];
    boolean approximate = SqlTypeUtil.isApproximateNumeric(type);
    this.combine =
        switch (kind) {
          case MIN -> (left, right) -> NestedKey.comparePlain(left, right) <= 0 ? left : right;
          case MAX -> (left, right) -> NestedKey.comparePlain(left, right) >= 0 ? left : right;
          default ->
              approximate
                  ? (left, right) -> (Double) left + (Double) right
                  : (left, right) -> ((BigDecimal) left).add((BigDecimal) right);
        };
    for (int row = 0; row < size; row++) {
      Object value = partition.value(row, call.getOperands().get(0));
      tree[size + row] =
          value == null || !isSum(kind)
              ? value
              : approximate
                  ? (Object) SqlFunctions.toDouble(value)
                  : SqlFunctions.toBigDecimal(value);
    }
    for (int node = size - 1; node > 0; node--) {
      tree[node] = merge(tree[2 * node], tree[2 * node + 1]);
    }
  }

  /** Whether the call is one of these, over values that Java adds or orders as SQL does. */
  static boolean handles(RexCall call) {
    if (call.getOperands().size() != 1) {
      return false;
    }
    RelDataType operand = call.getOperands().get(0).getType();
    if (isSum(call.getKind())) {
      return isPlainNumber(operand) && isPlainNumber(call.getType());
    }
    return (call.isA(SqlKind.MIN) || call.isA(SqlKind.MAX))
        && operand.getSqlTypeName() == call.getType().getSqlTypeName()
        && !RelDataTypeFactoryImpl.isJavaType(operand)
        && (isPlainNumber(operand)
            || SqlTypeUtil.isBoolean(operand)
            || SqlTypeUtil.isDatetime(operand)
            || (SqlTypeUtil.isCharacter(operand)
                && requireNonNull(operand.getCollation()).getCollator() == null));
  }

  private static boolean isSum(SqlKind kind) {
    return kind == SqlKind.SUM || kind == SqlKind.SUM0;
  }

  private static boolean isPlainNumber(RelDataType type) {
    return SqlTypeUtil.isNumeric(type)
        && !SqlTypeName.UNSIGNED_TYPES.contains(type.getSqlTypeName());
  }

  private @Nullable Object merge(@Nullable Object left, @Nullable Object right) {
    return left == null ? right : right == null ? left : combine.apply(left, right);
  }

  @Nullable Object of(Frame frame) {
    Object total = null;
    for (Frame.Run run : frame.runs()) {
      for (int low = size + run.start(), high = size + run.end(); low < high; low /= 2, high /= 2) {
        total = low % 2 == 1 ? merge(total, tree[low++]) : total;
        total = high % 2 == 1 ? merge(total, tree[--high]) : total;
      }
    }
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

package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.calcite.values.Numbers;
import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.codegen.ExactSum;
import dev.aragonite.engine.codegen.Moments;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** SUM, MIN, MAX or a {@link Dispersion} over the frames of one partition. */
final class Totals {
  private Totals() {}

  static Function<Frame, @Nullable Object> of(
      RexCall call, Partition partition, RelDataTypeFactory types) {
    RexNode first = call.getOperands().get(0);
    if (isSum(call.getKind())) {
      return sums(call, partition);
    } else if (Dispersion.isFunction(call.getOperator())) {
      Dispersion dispersion = Dispersion.of(call.getKind(), call.getType(), types);
      FrameTree moments =
          new FrameTree(
              partition.size(),
              row -> {
                Object x = partition.value(row, first);
                Object y = partition.value(row, Util.last(call.getOperands()));
                return x == null || y == null ? null : dispersion.moments(x, y);
              },
              (left, right) -> ((Moments) left).plus((Moments) right));
      return frame -> dispersion.value((Moments) moments.of(frame));
    }
    Comparator<Object> order = NestedKey::compare;
    BinaryOperator<Object> pick =
        call.isA(SqlKind.MIN) ? BinaryOperator.minBy(order) : BinaryOperator.maxBy(order);
    return new FrameTree(partition.size(), row -> partition.value(row, first), pick)::of;
  }

  private static Function<Frame, @Nullable Object> sums(RexCall call, Partition partition) {
    boolean approximate = SqlTypeUtil.isApproximateNumeric(call.getType());
    FrameTree totals =
        new FrameTree(
            partition.size(),
            row -> {
              Object value = partition.value(row, call.getOperands().get(0));
              return value == null
                  ? null
                  : approximate
                      ? (Object) SqlFunctions.toDouble(value)
                      : SqlFunctions.toBigDecimal(value);
            },
            approximate
                ? (left, right) -> (Double) left + (Double) right
                : (left, right) -> ((BigDecimal) left).add((BigDecimal) right));
    return frame -> {
      Number total = (Number) totals.of(frame);
      return total == null && call.isA(SqlKind.SUM)
          ? null
          : as(call.getType(), total == null ? BigDecimal.ZERO : total);
    };
  }

  /** Whether the call is one of these, over values that Java adds or orders as SQL does. */
  static boolean handles(RexCall call) {
    if (Dispersion.computes(call.getOperator(), call.getType())) {
      return true;
    } else if (call.getOperands().size() != 1) {
      return false;
    }
    RelDataType operand = call.getOperands().get(0).getType();
    if (isSum(call.getKind())) {
      return SqlTypeUtil.isInterval(operand)
          || (Numbers.isPlain(operand) && Numbers.isPlain(call.getType()));
    }
    return (call.isA(SqlKind.MIN) || call.isA(SqlKind.MAX))
        && operand.getSqlTypeName() == call.getType().getSqlTypeName()
        && !RelDataTypeFactoryImpl.isJavaType(operand)
        && (Numbers.isPlain(operand)
            || SqlTypeUtil.isBoolean(operand)
            || SqlTypeUtil.isDatetime(operand)
            || (SqlTypeUtil.isCharacter(operand)
                && requireNonNull(operand.getCollation()).getCollator() == null));
  }

  private static boolean isSum(SqlKind kind) {
    return kind == SqlKind.SUM || kind == SqlKind.SUM0;
  }

  private static Object as(RelDataType type, Number total) {
    return switch (type.getSqlTypeName()) {
      case DECIMAL -> total;
      case REAL -> total.floatValue();
      case FLOAT, DOUBLE -> total.doubleValue();
      default -> ExactSum.as(type.getSqlTypeName(), (BigDecimal) total);
    };
  }
}

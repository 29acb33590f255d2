package dev.aragonite.calcite.optimize.compile;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Our own code for the scalar calls that Calcite's runtime fails on, or cuts short. */
public final class MendedFunctions extends RexShuttle {
  private static final SqlOperator OVERLAY = calling("overlay");
  private static final SqlOperator TIME_TEXT = calling("timeText");
  private static final SqlOperator TIMESTAMP_TEXT = calling("timestampText");
  private static final SqlOperator MULTIPLY_INTERVAL = calling("multiplyInterval");
  private static final SqlOperator DIVIDE_INTERVAL = calling("divideInterval");

  private final RexBuilder rexBuilder;

  MendedFunctions(RexBuilder rexBuilder) {
    this.rexBuilder = rexBuilder;
  }

  private static SqlOperator calling(String method) {
    return GeneratedCalls.strictOperator(
        "$" + method,
        (translator, call, operands) ->
            Expressions.call(
                MendedFunctions.class, method, operands.stream().map(Expressions::box).toList()));
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (call.getOperator() == SqlStdOperatorTable.OVERLAY
        && SqlTypeUtil.isCharacter(call.getType())) {
      return rexBuilder.makeCall(call.getType(), OVERLAY, call.getOperands());
    }
    return switch (call.getKind()) {
      case CAST, SAFE_CAST -> cast(call);
      case TIMES, CHECKED_TIMES -> scaled(call, MULTIPLY_INTERVAL);
      case DIVIDE, CHECKED_DIVIDE -> scaled(call, DIVIDE_INTERVAL);
      default -> call;
    };
  }

  /** Calcite leaves out the fraction of a second when it writes a time as text. */
  private RexNode cast(RexCall cast) {
    RelDataType source = cast.getOperands().get(0).getType();
    SqlTypeName name = source.getSqlTypeName();
    if (cast.getOperands().size() > 1
        || !SqlTypeUtil.isCharacter(cast.getType())
        || (name != SqlTypeName.TIME && name != SqlTypeName.TIMESTAMP)
        || source.getPrecision() <= 0) {
      return cast;
    }
    RexNode text =
        rexBuilder.makeCall(
            typeLike(SqlTypeName.VARCHAR, source),
            name == SqlTypeName.TIME ? TIME_TEXT : TIMESTAMP_TEXT,
            List.of(
                cast.getOperands().get(0),
                rexBuilder.makeExactLiteral(BigDecimal.valueOf(source.getPrecision()))));
    return cast.clone(cast.getType(), List.of(text));
  }

  /** Calcite has code for an interval and a whole number alone. */
  private RexNode scaled(RexCall call, SqlOperator operator) {
    if (!SqlTypeUtil.isInterval(call.getType())
        || call.getOperands().stream()
            .anyMatch(operand -> SqlTypeUtil.isIntType(operand.getType()))) {
      return call;
    }
    return rexBuilder.makeCall(call.getType(), operator, call.getOperands());
  }

  private RelDataType typeLike(SqlTypeName name, RelDataType nullability) {
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(name), nullability.isNullable());
  }

  /** Called by generated code, as are those below. */
  public static String overlay(String text, String part, Number start) {
    return overlay(text, part, start, part.length());
  }

  /** The place and the length may reach past the end of the text. */
  public static String overlay(String text, String part, Number start, Number length) {
    long from = start.longValue() - 1;
    if (from < 0) {
      throw new IllegalArgumentException("OVERLAY starts at position 1 or later, not " + start);
    }
    long resumed = Math.max(0, LongMath.saturatedAdd(from, length.longValue()));
    return text.substring(0, (int) Math.min(from, text.length()))
        + part
        + text.substring((int) Math.min(resumed, text.length()));
  }

  public static String timeText(Number time, Number precision) {
    return DateTimeUtils.unixTimeToString(time.intValue(), placesOf(time, precision));
  }

  public static String timestampText(Number time, Number precision) {
    return DateTimeUtils.unixTimestampToString(time.longValue(), placesOf(time, precision));
  }

  private static int placesOf(Number milliseconds, Number precision) {
    return milliseconds.longValue() % DateTimeUtils.MILLIS_PER_SECOND == 0
        ? 0
        : precision.intValue();
  }

  public static long multiplyInterval(Number left, Number right) {
    return whole(SqlFunctions.toBigDecimal(left).multiply(SqlFunctions.toBigDecimal(right)));
  }

  public static long divideInterval(Number interval, Number divisor) {
    return whole(
        SqlFunctions.toBigDecimal(interval)
            .divide(SqlFunctions.toBigDecimal(divisor), 0, RoundingMode.DOWN));
  }

  private static long whole(BigDecimal amount) {
    return amount.toBigInteger().longValueExact();
  }
}

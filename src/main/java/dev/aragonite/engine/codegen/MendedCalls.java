package dev.aragonite.engine.codegen;

import dev.aragonite.calcite.typing.WideDecimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Rewrites the scalar calls that Calcite's runtime fails on or gets wrong. */
final class MendedCalls extends RexShuttle {
  private static final SqlOperator OVERLAY = calling("overlay");
  private static final SqlOperator ON_ONE_LINE = calling("onOneLine");
  private static final SqlOperator TIME_TEXT = calling("timeText");
  private static final SqlOperator TIMESTAMP_TEXT = calling("timestampText");
  private static final SqlOperator MULTIPLY_INTERVAL = calling("multiplyInterval");
  private static final SqlOperator DIVIDE_INTERVAL = calling("divideInterval");
  private static final SqlOperator WIDEN = calling("widen");

  private static final Set<SqlOperator> ROUNDINGS =
      Set.of(
          SqlStdOperatorTable.FLOOR,
          SqlStdOperatorTable.CEIL,
          SqlLibraryOperators.DATE_TRUNC,
          SqlLibraryOperators.TIMESTAMP_TRUNC,
          SqlLibraryOperators.DATETIME_TRUNC);

  private final RexBuilder rexBuilder;

  MendedCalls(RexBuilder rexBuilder) {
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
    } else if (isInstant(call)
        && ROUNDINGS.contains(call.getOperator())
        && isInstant(call.getOperands().get(0))) {
      return roundedInstant(call);
    }
    return switch (call.getKind()) {
      case CAST, SAFE_CAST -> cast(call);
      case TIMES, CHECKED_TIMES -> scaled(call, MULTIPLY_INTERVAL);
      case DIVIDE, CHECKED_DIVIDE -> scaled(call, DIVIDE_INTERVAL);
      case LIKE -> like(call);
      case EXTRACT -> isInstant(call.getOperands().get(1)) ? partOfInstant(call) : call;
      default -> call;
    };
  }

  private RexNode cast(RexCall cast) {
    RexNode value = cast.getOperands().get(0);
    RelDataType source = value.getType();
    SqlTypeName name = source.getSqlTypeName();
    if (SqlTypeUtil.isDecimal(source)
        && WideDecimals.isWide(cast.getType(), rexBuilder.getTypeFactory())) {
      return rexBuilder.makeCall(
          cast.getType(), WIDEN, List.of(value, number(cast.getType().getScale())));
    } else if (cast.getOperands().size() > 1
        || !SqlTypeUtil.isCharacter(cast.getType())
        || (name != SqlTypeName.TIME && name != SqlTypeName.TIMESTAMP)
        || source.getPrecision() <= 0) {
      return cast;
    }
    // Calcite leaves out the fraction of a second when it writes a time as text.
    RexNode text =
        rexBuilder.makeCall(
            textType(source),
            name == SqlTypeName.TIME ? TIME_TEXT : TIMESTAMP_TEXT,
            List.of(value, number(source.getPrecision())));
    return cast.clone(cast.getType(), List.of(text));
  }

  /** Calcite has code for an interval and a whole number alone. */
  private RexNode scaled(RexCall call, SqlOperator operator) {
    return SqlTypeUtil.isInterval(call.getType())
            && call.getOperands().stream()
                .noneMatch(operand -> SqlTypeUtil.isIntType(operand.getType()))
        ? rexBuilder.makeCall(call.getType(), operator, call.getOperands())
        : call;
  }

  /** Calcite's {@code _} matches no line break. */
  private RexNode like(RexCall like) {
    List<RexNode> operands = new ArrayList<>(like.getOperands());
    if (!operands.stream().allMatch(operand -> SqlTypeUtil.isCharacter(operand.getType()))
        || (operands.get(1) instanceof RexLiteral pattern
            && !String.valueOf(pattern.getValue2()).contains("_"))) {
      return like;
    }
    operands.replaceAll(text -> rexBuilder.makeCall(text.getType(), ON_ONE_LINE, List.of(text)));
    return like.clone(like.getType(), operands);
  }

  private static boolean isInstant(RexNode value) {
    return value.getType().getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
  }

  /** Calcite rounds the local time, and then takes the result for one in UTC. */
  private RexNode roundedInstant(RexCall call) {
    RexNode local = localTime(call.getOperands().get(0));
    RexNode rounded = call.clone(local.getType(), List.of(local, call.getOperands().get(1)));
    return rexBuilder.makeAbstractCast(call.getType(), rounded, false);
  }

  /** Calcite takes the hour and the minute in UTC, and counts the epoch from the local time. */
  private RexNode partOfInstant(RexCall extract) {
    RexNode unit = extract.getOperands().get(0);
    RexNode instant = extract.getOperands().get(1);
    return unit instanceof RexLiteral flag && flag.getValue() == TimeUnitRange.EPOCH
        ? rexBuilder.makeCall(extract.getType(), SqlLibraryOperators.UNIX_SECONDS, List.of(instant))
        : extract.clone(extract.getType(), List.of(unit, localTime(instant)));
  }

  private RexNode localTime(RexNode instant) {
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    RelDataType local =
        types.createSqlType(SqlTypeName.TIMESTAMP, instant.getType().getPrecision());
    return rexBuilder.makeAbstractCast(
        types.createTypeWithNullability(local, instant.getType().isNullable()), instant, false);
  }

  private RelDataType textType(RelDataType source) {
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    return types.createTypeWithNullability(
        types.createSqlType(SqlTypeName.VARCHAR), source.isNullable());
  }

  private RexNode number(int value) {
    return rexBuilder.makeExactLiteral(BigDecimal.valueOf(value));
  }
}

package dev.aragonite.calcite.typing;

import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites what Calcite's convertlets make of a call on dates and times, where the result would be
 * wrong, in terms of operators that its runtime computes rightly.
 */
final class DatetimeRepairs extends RexShuttle {
  private static final BigDecimal MILLISECONDS_IN_A_SECOND = TimeUnit.SECOND.multiplier;

  private static final Set<TimeUnit> PARTS_OF_A_DAY =
      Sets.immutableEnumSet(
          TimeUnit.HOUR,
          TimeUnit.MINUTE,
          TimeUnit.SECOND,
          TimeUnit.MILLISECOND,
          TimeUnit.MICROSECOND,
          TimeUnit.NANOSECOND);

  private final RexBuilder builder;

  private DatetimeRepairs(RexBuilder builder) {
    this.builder = builder;
  }

  /**
   * The conversion of a call, mended.
   *
   * @throws IllegalArgumentException if the call has a unit that it can do nothing with
   */
  static RexNode of(SqlCall call, RexNode conversion, SqlRexContext context) {
    DatetimeRepairs repairs = new DatetimeRepairs(context.getRexBuilder());
    RexNode mended = conversion.accept(repairs);
    if (call.getKind() == SqlKind.OVERLAPS && LosslessTypeSystem.isOf(context.getTypeFactory())) {
      return repairs.overlap(mended);
    } else if (call.getKind() != SqlKind.TIMESTAMP_DIFF) {
      return mended;
    }
    for (SqlNode operand : call.getOperandList()) {
      if (operand instanceof SqlIntervalQualifier unit) {
        return repairs.difference(mended, context.getValidator().validateTimeFrame(unit).unit());
      }
    }
    return mended;
  }

  /** Calcite tests that each end is at or after the other start, but a period lacks its end. */
  private RexNode overlap(RexNode test) {
    List<RexNode> tests = RelOptUtil.conjunctions(test);
    if (tests.size() != 2
        || !tests.stream().allMatch(each -> each.isA(SqlKind.GREATER_THAN_OR_EQUAL))) {
      return test;
    }
    List<RexNode> first = ((RexCall) tests.get(0)).getOperands();
    List<RexNode> second = ((RexCall) tests.get(1)).getOperands();
    return builder.makeCall(
        SqlStdOperatorTable.OR,
        builder.makeCall(SqlStdOperatorTable.EQUALS, first.get(1), second.get(1)),
        builder.makeCall(
            SqlStdOperatorTable.AND,
            builder.makeCall(SqlStdOperatorTable.GREATER_THAN, first),
            builder.makeCall(SqlStdOperatorTable.GREATER_THAN, second)));
  }

  /** Calcite counts years for decades, and whole seconds in an INTEGER for weeks and fractions. */
  private RexNode difference(RexNode count, @Nullable TimeUnit unit) {
    RexCall interval = RexUtil.findOperatorCall(SqlStdOperatorTable.MINUS_DATE, count);
    if (unit == null || interval == null) {
      return count;
    }
    return switch (unit) {
      case DECADE -> builder.multiplyDivide(count, TimeUnit.YEAR.multiplier, unit.multiplier);
      case WEEK ->
          within(
              count.getType(),
              interval,
              BigDecimal.ONE,
              unit.multiplier.divide(MILLISECONDS_IN_A_SECOND, RoundingMode.UNNECESSARY));
      case MILLISECOND, MICROSECOND, NANOSECOND -> {
        RexNode stretched =
            builder.makeCall(
                interval.getType(),
                SqlStdOperatorTable.MULTIPLY,
                List.of(interval, builder.makeExactLiteral(MILLISECONDS_IN_A_SECOND)));
        yield within(
            count.getType(),
            stretched,
            BigDecimal.ONE.divide(unit.multiplier, RoundingMode.UNNECESSARY),
            BigDecimal.ONE);
      }
      default -> count;
    };
  }

  /** The whole seconds of an interval times a fraction, computed as a BIGINT. */
  private RexNode within(RelDataType type, RexNode interval, BigDecimal times, BigDecimal over) {
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType wide =
        types.createTypeWithNullability(types.createSqlType(SqlTypeName.BIGINT), type.isNullable());
    return builder.ensureType(
        type, builder.multiplyDivide(builder.makeCast(wide, interval), times, over), false);
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (call.getOperands().size() != 2) {
      return call;
    }
    RexNode first = call.getOperands().get(0);
    RexNode second = call.getOperands().get(1);
    return switch (call.getKind()) {
      case MINUS ->
          call.clone(
              call.getType(), List.of(comparableTo(first, second), comparableTo(second, first)));
      case FLOOR, CEIL ->
          second instanceof RexLiteral flag && flag.getValue() instanceof TimeUnitRange unit
              ? rounded(call, first, unit.startUnit)
              : call;
      case EXTRACT -> first instanceof RexLiteral unit ? extracted(call, unit, second) : call;
      default -> call;
    };
  }

  /** The runtime subtracts a date's days from a timestamp's milliseconds. */
  private RexNode comparableTo(RexNode value, RexNode other) {
    return SqlTypeUtil.isDate(value.getType()) && SqlTypeUtil.isTimestamp(other.getType())
        ? builder.makeAbstractCast(
            builder
                .getTypeFactory()
                .createTypeWithNullability(other.getType(), value.getType().isNullable()),
            value,
            false)
        : value;
  }

  private RexNode rounded(RexCall call, RexNode value, TimeUnit unit) {
    boolean isDate = SqlTypeUtil.isDate(value.getType());
    boolean withinDay = PARTS_OF_A_DAY.contains(unit);
    if (unit.multiplier == null && unit != TimeUnit.ISOYEAR) {
      throw new IllegalArgumentException(unit + " is not a unit to round to.");
    } else if (!withinDay && value.getType().getSqlTypeName() == SqlTypeName.TIME) {
      throw new IllegalArgumentException("A time has no " + unit + ".");
    } else if (withinDay && isDate) {
      return value;
    }
    boolean ofManyYears =
        unit == TimeUnit.DECADE || unit == TimeUnit.CENTURY || unit == TimeUnit.MILLENNIUM;
    if (!ofManyYears || !call.isA(SqlKind.CEIL)) {
      return call;
    }
    // The runtime moves a value on by a whole unit even if it is at the start of one.
    RexNode before =
        isDate
            ? shifted(value, TimeUnit.DAY, TimeUnit.DAY.multiplier.negate())
            : shifted(value, TimeUnit.SECOND, BigDecimal.ONE.negate());
    RexNode start =
        builder.makeCall(
            call.getType(), SqlStdOperatorTable.FLOOR, List.of(before, call.getOperands().get(1)));
    return shifted(start, TimeUnit.YEAR, unit.multiplier);
  }

  /** A datetime plus an interval, whose amount counts months or else milliseconds. */
  private RexNode shifted(RexNode value, TimeUnit kind, BigDecimal amount) {
    RexNode interval =
        builder.makeIntervalLiteral(
            amount, new SqlIntervalQualifier(kind, null, SqlParserPos.ZERO));
    return builder.makeCall(
        value.getType(), SqlStdOperatorTable.DATETIME_PLUS, List.of(value, interval));
  }

  private RexNode extracted(RexCall call, RexLiteral unit, RexNode value) {
    if (unit.getValue() == TimeUnitRange.EPOCH
        && SqlTypeName.YEAR_INTERVAL_TYPES.contains(value.getType().getSqlTypeName())) {
      throw new IllegalArgumentException("Months have no fixed number of seconds.");
    }
    // The runtime does not know the name, but its weeks are those of ISO 8601.
    return unit.getValue2() instanceof String name && name.equalsIgnoreCase("ISOWEEK")
        ? call.clone(call.getType(), List.of(builder.makeFlag(TimeUnitRange.WEEK), value))
        : call;
  }
}

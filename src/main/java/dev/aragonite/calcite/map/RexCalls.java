package dev.aragonite.calcite.map;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import dev.aragonite.calcite.typing.LosslessTypeSystem;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.Types;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Sarg;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.apache.calcite.util.Util;

/** Builds the calls that need no convertlet, and fills in the templates of those that do. */
final class RexCalls {
  /** The runtime's IS NOT DISTINCT FROM compares Java objects, which is right only for these. */
  private static final Set<SqlTypeName> ONE_FORM =
      Sets.immutableEnumSet(
          SqlTypeName.BOOLEAN,
          SqlTypeName.TINYINT,
          SqlTypeName.SMALLINT,
          SqlTypeName.INTEGER,
          SqlTypeName.BIGINT,
          SqlTypeName.VARCHAR,
          SqlTypeName.DATE,
          SqlTypeName.TIME,
          SqlTypeName.TIMESTAMP);

  private final RexBuilder builder;
  private final Types types;

  RexCalls(RexBuilder builder, Types types) {
    this.builder = builder;
    this.types = types;
  }

  /** Whether {@link #build} takes the call. */
  static boolean builds(Expression call, SqlOperator operator) {
    return switch (operator.getKind()) {
      case AND, OR, CASE, COALESCE, IN, NOT_IN, SOME, ALL, ROW, MULTISET_VALUE_CONSTRUCTOR -> true;
      case ARRAY_VALUE_CONSTRUCTOR ->
          !call.children().isEmpty() && SqlTypeUtil.isArray(call.children().get(0).dataType());
      // The convertlet hides these from joins, and is wrong for rows.
      case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          call.children().get(0).dataType().isStruct()
              == call.children().get(1).dataType().isStruct();
      case FLOOR, CEIL -> call.children().size() == 1 && SqlTypeUtil.isInterval(call.dataType());
      default ->
          operator == SqlStdOperatorTable.JSON_TYPE_OPERATOR || operator == SwitchOperator.INSTANCE;
    };
  }

  /**
   * Builds a call.
   *
   * @param longList the number of literals from which an IN list is searched
   */
  RexNode build(SqlOperator operator, RelDataType type, List<RexNode> operands, int longList) {
    return switch (operator.getKind()) {
      case AND, OR -> flat(operator, type, operands);
      case CASE -> caseWhen(type, operands);
      case COALESCE -> coalesce(type, operands);
      case IN -> in(type, operands, longList);
      case NOT_IN ->
          builder.makeCall(type, SqlStdOperatorTable.NOT, List.of(in(type, operands, longList)));
      case IS_NOT_DISTINCT_FROM -> withType(same(operands.get(0), operands.get(1)), type);
      case IS_DISTINCT_FROM ->
          builder.makeCall(
              type, SqlStdOperatorTable.NOT, List.of(same(operands.get(0), operands.get(1))));
      case MULTISET_VALUE_CONSTRUCTOR -> multiset(type, operands);
      case FLOOR, CEIL -> roundInterval(operator, type, operands.get(0));
      default ->
          operator == SwitchOperator.INSTANCE
              ? switchOn(type, operands)
              : builder.makeCall(type, operator, operands);
    };
  }

  private RexNode flat(SqlOperator connective, RelDataType type, List<RexNode> terms) {
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i) instanceof RexCall term && term.op == connective) {
        return builder.makeCall(type, connective, RexUtil.flatten(terms, connective));
      }
    }
    return builder.makeCall(type, connective, terms);
  }

  private RexNode caseWhen(RelDataType type, List<RexNode> operands) {
    List<RexNode> branches = operands;
    // A branch that its condition keeps from being NULL must say so.
    for (int i = 1; !type.isNullable() && i < operands.size(); i += 2) {
      if (operands.get(i).getType().isNullable()) {
        branches = branches == operands ? new ArrayList<>(operands) : branches;
        branches.set(i, withType(operands.get(i), type));
      }
    }
    return builder.makeCall(type, SqlStdOperatorTable.CASE, branches);
  }

  /** As CASE, because Calcite's COALESCE computes all its operands, and so fails where one does. */
  private RexNode coalesce(RelDataType type, List<RexNode> operands) {
    List<RexNode> branches = new ArrayList<>(operands.size() * 2);
    for (RexNode operand : Util.skipLast(operands)) {
      branches.add(
          builder.makeCall(
              types.bool(false), SqlStdOperatorTable.IS_NOT_NULL, ImmutableList.of(operand)));
      branches.add(operand);
    }
    branches.add(Util.last(operands));
    return caseWhen(type, branches);
  }

  private RexNode in(RelDataType type, List<RexNode> operands, int longList) {
    RexNode value = operands.get(0);
    List<RexNode> items = Util.skip(operands);
    if (items.size() >= longList && items.stream().allMatch(item -> isPoint(item, value))) {
      return search(type, value, items);
    }
    List<RexNode> terms = new ArrayList<>(items.size());
    for (RexNode item : items) {
      terms.add(equal(value, item));
    }
    return terms.size() == 1 ? terms.get(0) : builder.makeCall(type, SqlStdOperatorTable.OR, terms);
  }

  @SuppressWarnings("unchecked") // Literals of one type have values that compare with each other.
  private <C extends Comparable<C>> RexNode search(
      RelDataType type, RexNode value, List<RexNode> points) {
    ImmutableRangeSet.Builder<C> ranges = ImmutableRangeSet.builder();
    Set<C> sorted = new TreeSet<>();
    points.forEach(point -> sorted.add((C) ((RexLiteral) point).getValueAs(Comparable.class)));
    sorted.forEach(point -> ranges.add(Range.singleton(point)));
    RexNode argument =
        builder.makeSearchArgumentLiteral(
            Sarg.of(RexUnknownAs.UNKNOWN, ranges.build()), points.get(0).getType());
    return builder.makeCall(type, SqlStdOperatorTable.SEARCH, List.of(value, argument));
  }

  private RexNode switchOn(RelDataType type, List<RexNode> operands) {
    List<RexNode> branches = new ArrayList<>(Util.skip(operands));
    for (int i = 0; i < branches.size() - 1; i += 2) {
      branches.set(i, equal(operands.get(0), branches.get(i)));
    }
    return caseWhen(type, branches);
  }

  private RexNode equal(RexNode left, RexNode right) {
    RelDataType truth = types.bool(left.getType().isNullable() || right.getType().isNullable());
    return builder.makeCall(truth, SqlStdOperatorTable.EQUALS, ImmutableList.of(left, right));
  }

  private static boolean isPoint(RexNode item, RexNode value) {
    return item instanceof RexLiteral literal
        && !literal.isNull()
        && item.getType().getSqlTypeName() == value.getType().getSqlTypeName();
  }

  private RexNode same(RexNode left, RexNode right) {
    SqlTypeName name = left.getType().getSqlTypeName();
    if (ONE_FORM.contains(name) && name == right.getType().getSqlTypeName()) {
      return builder.makeCall(
          types.bool(false), SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, List.of(left, right));
    } else if (!left.getType().isStruct()) {
      return RelOptUtil.isDistinctFrom(builder, left, right, true);
    }
    List<RexNode> fields = new ArrayList<>();
    for (int i = 0; i < left.getType().getFieldCount(); i++) {
      fields.add(same(field(left, i), field(right, i)));
    }
    return RexUtil.composeConjunction(builder, fields);
  }

  private RexNode field(RexNode row, int ordinal) {
    return row instanceof RexCall call && call.getKind() == SqlKind.ROW
        ? call.operands.get(ordinal)
        : builder.makeFieldAccess(row, ordinal);
  }

  /** The runtime has no constructor for a multiset, but keeps one as it does an array. */
  private RexNode multiset(RelDataType type, List<RexNode> elements) {
    RelDataType element = requireNonNull(type.getComponentType());
    return builder.makeCall(
        type,
        SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR,
        elements.stream().map(value -> builder.ensureType(element, value, true)).toList());
  }

  /** To a whole number of the leading unit; the runtime would round to a millisecond or month. */
  private RexNode roundInterval(SqlOperator rounding, RelDataType type, RexNode interval) {
    SqlIntervalQualifier qualifier = requireNonNull(type.getIntervalQualifier());
    RexNode size = builder.makeBigintLiteral(qualifier.getStartUnit().multiplier);
    RelDataType count = types.withNullability(types.of(SqlTypeName.BIGINT), type.isNullable());
    RexNode unchecked = builder.makeLiteral(false);
    RexNode amount = builder.makeReinterpretCast(count, interval, unchecked);
    boolean down = rounding.getKind() == SqlKind.FLOOR;
    RexNode toward = down ? amount : builder.makeCall(SqlStdOperatorTable.UNARY_MINUS, amount);
    // MOD keeps the sign of its first operand, and the distance must not be negative.
    RexNode rest = builder.makeCall(SqlStdOperatorTable.MOD, toward, size);
    RexNode distance =
        builder.makeCall(
            SqlStdOperatorTable.MOD, builder.makeCall(SqlStdOperatorTable.PLUS, rest, size), size);
    RexNode rounded =
        builder.makeCall(
            down ? SqlStdOperatorTable.MINUS : SqlStdOperatorTable.PLUS, amount, distance);
    return builder.makeReinterpretCast(type, rounded, unchecked);
  }

  RexNode cast(RexNode value, RelDataType type, boolean safe) {
    SqlIntervalQualifier unit = type.getIntervalQualifier();
    RexNode cast;
    if (unit != null && SqlTypeUtil.isIntType(value.getType()) && !safe) {
      // Calcite's runtime multiplies by the unit twice.
      RexNode one =
          builder.makeIntervalLiteral(type.getSqlTypeName().getEndUnit().multiplier, unit);
      cast = builder.makeCall(type, SqlStdOperatorTable.MULTIPLY, List.of(one, value));
    } else if (unit != null
        && value instanceof RexLiteral literal
        && isWholeInterval(literal, type.getSqlTypeName().getEndUnit())) {
      cast = builder.makeIntervalLiteral(literal.getValueAs(BigDecimal.class), unit);
    } else if (isMisbuilt(value, type)) {
      cast = builder.makeAbstractCast(type, value, safe);
    } else {
      try {
        cast = builder.makeCast(type, halfUp(value, type), safe, safe);
      } catch (IllegalArgumentException | ClassCastException e) {
        // A literal that does not convert fails only if a row asks for it.
        cast = builder.makeAbstractCast(type, value, safe);
      }
    }
    return withType(cast, type);
  }

  /** The builder cuts a literal time, whatever the rounding mode, so it gets a rounded one. */
  private RexNode halfUp(RexNode value, RelDataType type) {
    int places = value.getType().getPrecision();
    if (!(value instanceof RexLiteral literal)
        || !SqlTypeUtil.isDatetime(type)
        || SqlTypeUtil.isDate(type)
        || places <= type.getPrecision()
        || !LosslessTypeSystem.isOf(builder.getTypeFactory())) {
      return value;
    }
    long half = BigDecimal.valueOf(5, type.getPrecision() + 1).movePointRight(9).longValue();
    Object time = literal.getValueAs(Comparable.class);
    if (time instanceof TimeString) {
      LocalTime given = LocalTime.parse(time.toString());
      LocalTime later = given.plusNanos(half);
      later = later.minusNanos(later.get(ChronoField.NANO_OF_SECOND) % (2 * half));
      return later.isBefore(given)
          ? value
          : builder.makeTimeLiteral(new TimeString(later.format(ISO_LOCAL_TIME)), places);
    } else if (literal.getTypeName() == SqlTypeName.TIMESTAMP && time != null) {
      LocalDateTime later = LocalDateTime.parse(time.toString().replace(' ', 'T')).plusNanos(half);
      later = later.minusNanos(later.get(ChronoField.NANO_OF_SECOND) % (2 * half));
      return builder.makeTimestampLiteral(
          new TimestampString(later.format(ISO_LOCAL_DATE_TIME).replace('T', ' ')), places);
    }
    return value;
  }

  private static boolean isWholeInterval(RexLiteral literal, TimeUnit unit) {
    return SqlTypeUtil.isInterval(literal.getType())
        && literal.getValue() instanceof BigDecimal amount
        && amount.remainder(unit.multiplier).signum() == 0;
  }

  /** The builder would keep or drop a fraction of an interval's unit, or count UTF-16 units. */
  private static boolean isMisbuilt(RexNode value, RelDataType type) {
    if (value instanceof RexLiteral literal && literal.getValue() instanceof NlsString text) {
      return type.getSqlTypeName() == SqlTypeName.CHAR
          && text.getValue().chars().anyMatch(unit -> Character.isSurrogate((char) unit));
    }
    return !RexLiteral.isNullLiteral(value)
        && (SqlTypeUtil.isInterval(type)
            || (SqlTypeUtil.isInterval(value.getType()) && SqlTypeUtil.isDecimal(type)));
  }

  RexNode withType(RexNode node, RelDataType type) {
    return node.getType().equals(type) ? node : builder.makeAbstractCast(type, node, false);
  }

  /** A template's body with the operands in its slots. */
  RexNode fill(RexNode body, List<RexNode> operands) {
    if (body instanceof RexInputRef slot) {
      return operands.get(slot.getIndex());
    } else if (body instanceof RexFieldAccess access) {
      RexNode struct = fill(access.getReferenceExpr(), operands);
      return builder.makeFieldAccess(struct, access.getField().getIndex());
    } else if (!(body instanceof RexCall)) {
      return body;
    }
    RexCall call = (RexCall) body;
    ImmutableList.Builder<RexNode> parts =
        ImmutableList.builderWithExpectedSize(call.operands.size());
    for (int i = 0; i < call.operands.size(); i++) {
      parts.add(fill(call.operands.get(i), operands));
    }
    List<RexNode> filled = parts.build();
    return switch (call.getKind()) {
      case AND, OR -> flat(call.op, call.type, filled);
      case CAST ->
          filled.size() == 1 && filled.get(0) instanceof RexLiteral
              ? cast(filled.get(0), call.type, false)
              : call.clone(call.type, filled);
      default -> call.clone(call.type, filled);
    };
  }
}

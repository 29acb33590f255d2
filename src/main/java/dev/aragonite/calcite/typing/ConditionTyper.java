package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Connective;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.IntervalSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Util;

/** Types AND, OR, comparisons of rows, and IN, SOME and ALL over lists. */
final class ConditionTyper {
  private static final int LARGEST_ROWS = 10_000;

  private final CalciteTyping typing;
  private final CallTyper typer;

  ConditionTyper(CalciteTyping typing, CallTyper typer) {
    this.typing = typing;
    this.typer = typer;
  }

  Expression connective(Origin origin, SqlOperator operator, List<Expression> operands) {
    if (operands.isEmpty()) {
      return Literal.of(operator.getKind() == SqlKind.AND, typing.types());
    }
    List<Expression> conditions = Nodes.map(operands, term -> condition(term, operator.getName()));
    if (conditions.size() == 1) {
      return conditions.get(0);
    }
    return new Connective(origin, operator, conditions, truthOf(conditions), typing.scope());
  }

  private RelDataType truthOf(List<Expression> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).nullable()) {
        return typing.types().bool(true);
      }
    }
    return typing.types().bool(false);
  }

  /** The value as the condition of a clause or an operator. */
  Expression condition(Expression value, String clause) {
    return switch (value.dataType().getSqlTypeName()) {
      case BOOLEAN -> value;
      case NULL, UNKNOWN, ANY -> typer.coerce(value, typing.types().bool(true));
      default ->
          throw ErrorClass.CONDITION_NOT_BOOLEAN
              .at(value.origin(), clause, value.dataType())
              .toException();
    };
  }

  Expression comparison(UnresolvedFunction call, SqlOperator operator) {
    List<Expression> sides = call.children();
    return sides.size() == 2 && areRowsOfOneWidth(sides.get(0), sides.get(1))
        ? compareRows(call.origin(), operator, sides.get(0).children(), sides.get(1).children())
        : typer.bySignature(runnable(call, operator.getKind()));
  }

  /**
   * Adds the casts without which Calcite types a comparison but cannot compile it: of a string that
   * meets an interval, and of an unsigned number that is put in order. A CHAR that meets a VARCHAR
   * loses its padding.
   */
  UnresolvedFunction runnable(UnresolvedFunction comparison, SqlKind kind) {
    List<Expression> sides = comparison.children();
    for (int i = 0; i < sides.size(); i++) {
      RelDataType type = sides.get(i).dataType();
      typer.coercion().refuseAsTruth(sides.get(sides.size() - 1 - i), type);
      if (type instanceof IntervalSqlType) {
        return (UnresolvedFunction)
            comparison.mapChildren(
                side -> SqlTypeUtil.isCharacter(side.dataType()) ? typer.coerce(side, type) : side);
      } else if (type.getSqlTypeName() == SqlTypeName.VARCHAR
          && SqlTypeUtil.isCharacter(sides.get(i == 0 ? sides.size() - 1 : 0).dataType())) {
        Coercion coercion = typer.coercion();
        return (UnresolvedFunction)
            comparison.mapChildren(
                side -> coercion.isPadded(side) ? coercion.unpadded(side) : side);
      } else if (LaterFeatures.UNSIGNED_TYPES.contains(type.getSqlTypeName())
          && (kind == SqlKind.BETWEEN || SqlKind.ORDER_COMPARISON.contains(kind))) {
        return (UnresolvedFunction) comparison.mapChildren(this::signed);
      }
    }
    return comparison;
  }

  private Expression signed(Expression number) {
    SqlTypeName name = number.dataType().getSqlTypeName();
    if (!LaterFeatures.UNSIGNED_TYPES.contains(name)) {
      return number;
    }
    Types types = typing.types();
    int mostDigits = types.factory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
    return typer.coerce(
        number,
        LaterFeatures.isUnsignedBigint(name)
            ? types.decimal(mostDigits, 0)
            : types.of(SqlTypeName.BIGINT));
  }

  private static boolean areRowsOfOneWidth(Expression left, Expression right) {
    return OperatorCall.isA(left, SqlKind.ROW)
        && OperatorCall.isA(right, SqlKind.ROW)
        && left.children().size() == right.children().size();
  }

  /** Field by field, because the runtime compares whole rows without regard for NULL. */
  private Expression compareRows(
      Origin origin, SqlOperator operator, List<Expression> left, List<Expression> right) {
    requireRepeatable(origin, Nodes.concat(left, right));
    SqlKind kind = operator.getKind();
    boolean ordering = kind != SqlKind.EQUALS && kind != SqlKind.NOT_EQUALS;
    SqlOperator strict =
        kind == SqlKind.LESS_THAN || kind == SqlKind.LESS_THAN_OR_EQUAL
            ? SqlStdOperatorTable.LESS_THAN
            : SqlStdOperatorTable.GREATER_THAN;
    List<Expression> terms = new ArrayList<>();
    List<Expression> equalSoFar = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      List<Expression> pair = List.of(left.get(i), right.get(i));
      boolean last = i == left.size() - 1;
      Expression decides = typer.call(origin, ordering && !last ? strict : operator, pair);
      terms.add(
          connective(origin, SqlStdOperatorTable.AND, Nodes.concat(equalSoFar, List.of(decides))));
      if (ordering && !last) {
        equalSoFar.add(typer.call(origin, SqlStdOperatorTable.EQUALS, pair));
      }
    }
    return connective(
        origin, kind == SqlKind.EQUALS ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR, terms);
  }

  /** The fields are written out several times, which compounds if they compare rows themselves. */
  private static void requireRepeatable(Origin origin, List<Expression> fields) {
    Deque<Expression> pending = new ArrayDeque<>(fields);
    for (int size = 0; !pending.isEmpty(); size++) {
      if (size > LARGEST_ROWS) {
        throw ErrorClass.LIMIT_EXCEEDED
            .at(origin, "The size of two rows that are compared", LARGEST_ROWS)
            .toException();
      }
      pending.addAll(pending.pop().children());
    }
  }

  Expression inList(UnresolvedFunction call, SqlOperator operator) {
    List<Expression> operands = call.children();
    Expression value = operands.get(0);
    if (OperatorCall.isA(value, SqlKind.ROW)
        && value.children().size() == 1
        && !operands.get(1).dataType().isStruct()) {
      return typer.call(
          call.origin(), operator, Nodes.concat(value.children(), Util.skip(operands)));
    } else if (value.dataType().isStruct()) {
      Expression any = compareEach(call, SqlStdOperatorTable.EQUALS, SqlStdOperatorTable.OR);
      return operator.getKind() == SqlKind.IN
          ? any
          : typer.call(call.origin(), SqlStdOperatorTable.NOT, List.of(any));
    }
    List<Expression> typed = comparable(call, operands);
    return new Call(call.origin(), operator, typed, truthOf(typed), typing.scope());
  }

  /** A value and the items that it is compared with, all in one type. */
  List<Expression> comparable(UnresolvedFunction call, List<Expression> operands) {
    Expression value = operands.get(0);
    List<RelDataType> itemTypes = new ArrayList<>(operands.size());
    for (int i = 1; i < operands.size(); i++) {
      itemTypes.add(operands.get(i).dataType());
    }
    RelDataType itemType =
        value.dataType().getSqlTypeName() == SqlTypeName.CHAR
                && ExactComparisons.areFixedText(itemTypes)
            ? ExactComparisons.padded(itemTypes)
            : typer.coercion().listType(itemTypes);
    if (itemType == null) {
      throw mismatch(call, "The values in the list have no common type: " + distinct(itemTypes));
    }
    RelDataType type = typer.comparisonType(value.dataType(), itemType);
    if (type == null) {
      throw mismatch(call, "Cannot compare " + value.dataType() + " with a list of " + itemType);
    }
    return Nodes.map(operands, each -> typer.coercion().coerceOperand(each, type));
  }

  Expression quantified(UnresolvedFunction call, SqlQuantifyOperator operator) {
    List<Expression> operands = call.children();
    if (operands.size() == 2 && SqlTypeUtil.isCollection(operands.get(1).dataType())) {
      return overCollection(call, operator, operands.get(0), operands.get(1));
    }
    if (operands.size() == 2
        && spellsArray(operands.get(1))
        && SqlTypeUtil.isAtomic(operands.get(0).dataType())
        && !SqlTypeUtil.isCharacter(operands.get(0).dataType())) {
      RelDataType element = typing.types().withNullability(operands.get(0).dataType(), true);
      Expression array =
          typer.coerce(operands.get(1), typing.types().factory().createArrayType(element, -1));
      return overCollection(call, operator, operands.get(0), array);
    }
    if (!operands.get(0).dataType().isStruct()) {
      // What is refused in a list of IN is refused here, though each item is compared alone.
      comparable(call, operands);
    }
    return compareEach(
        call,
        RelOptUtil.op(operator.comparisonKind, SqlStdOperatorTable.EQUALS),
        operator.getKind() == SqlKind.SOME ? SqlStdOperatorTable.OR : SqlStdOperatorTable.AND);
  }

  /** PostgreSQL's {@code '{1, 2}'}, which only a string could be compared with as it stands. */
  private static boolean spellsArray(Expression item) {
    return item instanceof Literal literal
        && literal.value() instanceof NlsString text
        && text.getValue().startsWith("{");
  }

  private Expression compareEach(
      UnresolvedFunction call, SqlOperator comparison, SqlOperator connective) {
    Expression value = call.children().get(0);
    List<Expression> terms = new ArrayList<>();
    for (Expression item : Util.skip(call.children())) {
      terms.add(typer.call(call.origin(), comparison, List.of(value, item)));
    }
    return connective(call.origin(), connective, terms);
  }

  private Expression overCollection(
      UnresolvedFunction call, SqlOperator operator, Expression value, Expression collection) {
    Types types = typing.types();
    RelDataType element = requireNonNull(collection.dataType().getComponentType());
    RelDataType type = typer.comparisonType(value.dataType(), element);
    if (type == null) {
      throw mismatch(call, "Cannot compare " + value.dataType() + " with elements of " + element);
    }
    RelDataType wanted = types.withNullability(type, element.isNullable());
    List<Expression> typed =
        List.of(
            typer.coerce(value, type),
            wanted.equals(element)
                ? collection
                : typer.coerce(collection, types.factory().createArrayType(wanted, -1)));
    RelDataType truth = element.isNullable() ? types.bool(true) : truthOf(typed);
    return new Call(call.origin(), operator, typed, truth, typing.scope());
  }

  static String distinct(List<RelDataType> types) {
    return types.stream().map(Object::toString).distinct().collect(Collectors.joining(", "));
  }

  static AnalysisException mismatch(UnresolvedFunction call, String message) {
    return ErrorClass.TYPE_MISMATCH.at(call.origin(), message).toException();
  }
}

package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.aggregate.AggregateCall;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlJsonEmptyOrError;
import org.apache.calcite.sql.SqlJsonValueEmptyOrErrorBehavior;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Readies the operands of JSON constructors. Those that are JSON already are marked, lest they be
 * quoted, and dates and times become text, lest they be written as counts of days or milliseconds.
 */
final class JsonValues {
  private JsonValues() {}

  static List<Expression> markNested(
      SqlOperator operator, List<Expression> operands, CalciteTyping typing) {
    int first;
    int step = 1;
    if (operator == SqlStdOperatorTable.JSON_OBJECT) {
      first = 2;
      step = 2;
    } else if (operator == SqlStdOperatorTable.JSON_ARRAY
        || operator.getKind() == SqlKind.JSON_OBJECTAGG) {
      first = 1;
    } else if (operator.getKind() == SqlKind.JSON_ARRAYAGG) {
      first = 0;
    } else {
      return operands;
    }
    List<Expression> marked = new ArrayList<>(operands);
    for (int i = first; i < marked.size(); i += step) {
      if (isJson(marked.get(i))) {
        marked.set(i, mark(marked.get(i), typing));
      } else {
        marked.set(i, readable(marked.get(i), typing));
      }
    }
    return marked;
  }

  private static Expression readable(Expression value, CalciteTyping typing) {
    RelDataType type = value.dataType();
    Expression text = typing.typer().convert(value, withText(type, typing.types()));
    if (type.getSqlTypeName() != SqlTypeName.TIMESTAMP) {
      return text;
    }
    List<Expression> isoForm =
        List.of(text, Literal.of(" ", typing.types()), Literal.of("T", typing.types()));
    return typing.typer().call(value.origin(), SqlStdOperatorTable.REPLACE, isoForm);
  }

  /** The type with text in place of each datetime and interval. */
  private static RelDataType withText(RelDataType type, Types types) {
    RelDataTypeFactory factory = types.factory();
    RelDataType readable;
    if (SqlTypeUtil.isDatetime(type) || SqlTypeUtil.isInterval(type)) {
      readable = types.of(SqlTypeName.VARCHAR);
    } else if (SqlTypeUtil.isArray(type)) {
      readable =
          factory.createArrayType(withText(requireNonNull(type.getComponentType()), types), -1);
    } else if (SqlTypeUtil.isMap(type)) {
      readable =
          factory.createMapType(
              withText(requireNonNull(type.getKeyType()), types),
              withText(requireNonNull(type.getValueType()), types));
    } else if (type.isStruct()) {
      readable =
          factory.createStructType(
              type.getStructKind(),
              type.getFieldList().stream().map(field -> withText(field.getType(), types)).toList(),
              type.getFieldNames());
    } else {
      return type;
    }
    return factory.enforceTypeWithNullability(readable, type.isNullable());
  }

  private static boolean isJson(Expression value) {
    if (value instanceof AggregateCall aggregate) {
      SqlKind kind = aggregate.function().getKind();
      return kind == SqlKind.JSON_OBJECTAGG || kind == SqlKind.JSON_ARRAYAGG;
    }
    return value instanceof Call call
        && (call.operator() == SqlStdOperatorTable.JSON_OBJECT
            || call.operator() == SqlStdOperatorTable.JSON_ARRAY
            || call.operator() == SqlStdOperatorTable.JSON_VALUE);
  }

  /**
   * JSON_VALUE with its result converted from text to the type that it returns, and a value that
   * does not convert treated as ON ERROR says. Calcite's code returns whatever the JSON holds.
   */
  static RexNode returned(RexNode conversion, RexBuilder builder) {
    RelDataType type = conversion.getType();
    if (!(conversion instanceof RexCall call)
        || call.op != SqlStdOperatorTable.JSON_VALUE
        || SqlTypeUtil.isCharacter(type)) {
      return conversion;
    }
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType text =
        types.createTypeWithNullability(types.createSqlType(SqlTypeName.VARCHAR), true);
    List<RexNode> operands = new ArrayList<>(call.operands);
    RexNode onError = null;
    for (int i = 2; i < operands.size(); i++) {
      if (isFlag(operands.get(i), SqlJsonEmptyOrError.ERROR)) {
        onError = call.operands.get(i - 1);
      } else if (operands.get(i).getType().getSqlTypeName() != SqlTypeName.SYMBOL) {
        operands.set(i, builder.makeAbstractCast(text, operands.get(i), false));
      }
    }
    RexNode found = call.clone(text, operands);
    boolean fails = isFlag(onError, SqlJsonValueEmptyOrErrorBehavior.ERROR);
    RexNode value = builder.makeAbstractCast(type, found, !fails);
    if (onError == null || onError.getType().getSqlTypeName() == SqlTypeName.SYMBOL) {
      return value;
    }
    RexNode failed =
        builder.makeCall(
            SqlStdOperatorTable.AND,
            builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, found),
            builder.makeCall(SqlStdOperatorTable.IS_NULL, value));
    return builder.makeCall(
        type,
        SqlStdOperatorTable.CASE,
        List.of(failed, builder.makeAbstractCast(type, onError, false), value));
  }

  private static boolean isFlag(@Nullable RexNode operand, Enum<?> flag) {
    return operand instanceof RexLiteral literal && literal.getValue() == flag;
  }

  static Expression mark(Expression value, CalciteTyping typing) {
    SqlOperator operator = SqlStdOperatorTable.JSON_TYPE_OPERATOR;
    RelDataType type =
        operator.inferReturnType(typing.types().factory(), List.of(value.dataType()));
    return new Call(value.origin(), operator, List.of(value), type, typing.scope());
  }
}

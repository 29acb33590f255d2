package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.aggregate.AggregateCall;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Marks the operands of JSON constructors that are JSON already, lest they be quoted as text. */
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
      }
    }
    return marked;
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

  static Expression mark(Expression value, CalciteTyping typing) {
    SqlOperator operator = SqlStdOperatorTable.JSON_TYPE_OPERATOR;
    RelDataType type =
        operator.inferReturnType(typing.types().factory(), List.of(value.dataType()));
    return new Call(value.origin(), operator, List.of(value), type, typing.scope());
  }
}

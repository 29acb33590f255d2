package dev.aragonite.calcite.translate;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Translates the expressions that hold a query. */
final class SubqueryTranslator {
  private final Translation translation;

  SubqueryTranslator(Translation translation) {
    this.translation = translation;
  }

  /** Null if the call is not a form of subquery. */
  @Nullable Expression translate(SqlCall call) {
    return switch (call.getKind()) {
      case SCALAR_QUERY -> of(call, Subquery.Form.SCALAR, call.operand(0));
      case EXISTS -> isQuery(call, 0) ? of(call, Subquery.Form.EXISTS, call.operand(0)) : null;
      case UNIQUE -> of(call, Subquery.Form.UNIQUE, call.operand(0));
      case ARRAY_QUERY_CONSTRUCTOR -> of(call, Subquery.Form.ARRAY, call.operand(0));
      case MAP_QUERY_CONSTRUCTOR -> of(call, Subquery.Form.MAP, call.operand(0));
      case MULTISET_QUERY_CONSTRUCTOR -> of(call, Subquery.Form.MULTISET, call.operand(0));
      case CURSOR -> of(call, Subquery.Form.CURSOR, call.operand(0));
      case IN, NOT_IN, SOME, ALL -> isQuery(call, 1) ? quantified(call) : null;
      case SELECT, UNION, INTERSECT, EXCEPT, VALUES, WITH, ORDER_BY, EXPLICIT_TABLE ->
          of(call, Subquery.Form.SCALAR, call);
      default -> null;
    };
  }

  private static boolean isQuery(SqlCall call, int operand) {
    return call.operandCount() == operand + 1 && call.operand(operand).isA(SqlKind.QUERY);
  }

  private Expression of(SqlCall call, Subquery.Form form, SqlNode query) {
    return new Subquery(translation.origin(call), form, FixedList.of(), translation.query(query));
  }

  /** {@code x > ALL (q)} is {@code NOT (x <= SOME (q))}, and {@code = SOME} is IN. */
  private Expression quantified(SqlCall call) {
    Origin origin = translation.origin(call);
    SqlKind comparison = SqlKind.EQUALS;
    if (call.getOperator() instanceof SqlQuantifyOperator quantifier) {
      comparison =
          call.getKind() == SqlKind.ALL
              ? quantifier.comparisonKind.negateNullSafe()
              : quantifier.comparisonKind;
    }
    List<Expression> operands = translation.expressions(QueryTranslator.cellsOf(call.operand(0)));
    Expression some =
        new Subquery(
            origin,
            comparison == SqlKind.EQUALS ? Subquery.Form.IN : Subquery.Form.SOME,
            comparison,
            operands,
            translation.query(call.operand(1)));
    boolean negated = call.getKind() == SqlKind.ALL || call.getKind() == SqlKind.NOT_IN;
    return negated ? UnresolvedFunction.of(origin, SqlStdOperatorTable.NOT, some) : some;
  }
}

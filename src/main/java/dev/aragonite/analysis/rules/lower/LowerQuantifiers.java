package dev.aragonite.analysis.rules.lower;

import static java.util.Objects.requireNonNull;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.AND;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CARDINALITY;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CASE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.OR;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.builtin.Let;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Writes out the three-valued logic of ANY and ALL over an array, because Calcite's runtime fails
 * on a NULL value or element.
 *
 * <pre>
 * Filter (a#1 = ANY b#2)   =>   Filter Let(a#1, b#2, CASE WHEN (CARDINALITY($1) = 0) THEN false ...)
 * </pre>
 */
public final class LowerQuantifiers extends ExpressionRule<Call> {
  public LowerQuantifiers() {
    super(Call.class, NodeKind.QUANTIFIER);
  }

  private static boolean meetsNull(Call call) {
    if (!(call.operator() instanceof SqlQuantifyOperator)) {
      return false;
    }
    RelDataType array = call.children().get(1).dataType();
    RelDataType element = requireNonNull(array.getComponentType());
    return SqlTypeUtil.isArray(array)
        && !SqlTypeUtil.isNull(element)
        && (element.isNullable() || call.children().get(0).nullable());
  }

  @Override
  protected Expression apply(Call call, AnalysisContext context) {
    if (!meetsNull(call)) {
      return call;
    }
    Origin at = call.origin();
    Types types = context.types();
    Expression value = Let.variable(0, call.children().get(0));
    Expression array = Let.variable(1, call.children().get(1));
    boolean all = call.operator().getKind() == SqlKind.ALL;
    Expression ofNone = Literal.of(all, types);
    Expression unknown = Literal.nullOf(call.dataType(), types);
    RelDataType count = types.withNullability(types.of(SqlTypeName.INTEGER), array.nullable());
    Expression size = typed(call, CARDINALITY, count, array);
    Expression answer = unknown;
    if (!(call.children().get(0) instanceof Literal literal && literal.value() == null)) {
      RelDataType element =
          types.withNullability(requireNonNull(array.dataType().getComponentType()), false);
      Expression known =
          typed(
              call,
              SqlLibraryOperators.ARRAY_COMPACT,
              Builtins.arrayOf(element, array.nullable(), types),
              array);
      Expression given =
          context.typeChecker().convert(value, types.withNullability(value.dataType(), false));
      Expression hasNull =
          context.call(at, LESS_THAN, typed(call, CARDINALITY, count, known), size);
      Expression compared =
          context.call(
              at,
              all ? AND : OR,
              typed(call, call.operator(), call.dataType(), given, known),
              context.call(at, CASE, hasNull, unknown, ofNone));
      answer = context.call(at, CASE, context.call(at, IS_NULL, value), unknown, compared);
    }
    Expression body =
        context.call(
            at, CASE, context.call(at, EQUALS, size, Literal.of(0, types)), ofNone, answer);
    return new Let(at, Nodes.concat(call.children(), List.of(body)), call.implementation());
  }

  /** A call that is not looked up, as the host's operator table need not have its function. */
  private static Call typed(
      Call in, SqlOperator operator, RelDataType type, Expression... operands) {
    return new Call(in.origin(), operator, List.of(operands), type, in.implementation());
  }
}

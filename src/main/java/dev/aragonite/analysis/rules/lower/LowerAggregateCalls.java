package dev.aragonite.analysis.rules.lower;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Optionality;

/**
 * Writes a function that only abbreviates another as that one, and leaves a call at most one
 * filter, which is never NULL. Calcite's windows have no filter, so there the rows that fail it get
 * a NULL argument.
 *
 * <pre>
 * Aggregate [] [COUNTIF(b#1)]   =>   Aggregate [] [COUNT(FILTER b#1 IS TRUE)]
 * </pre>
 */
public final class LowerAggregateCalls extends ExpressionRule<AggregateCall> {
  public LowerAggregateCalls() {
    super(AggregateCall.class, NodeKind.ELABORATE_AGGREGATE);
  }

  @Override
  protected Expression apply(AggregateCall call, AnalysisContext context) {
    SqlAggFunction written = call.function();
    CallModifiers modifiers = call.modifiers();
    List<Expression> operands = new ArrayList<>(CallClause.argumentsOf(call));
    List<Expression> filters = CallClause.operandsOf(call, CallClause.Role.FILTER);
    if (written.getKind() == SqlKind.COUNTIF) {
      filters = Nodes.concat(filters, operands);
      // The only distinct value that it counts is TRUE.
      if (!modifiers.distinct()) {
        operands.clear();
      }
    } else if (written == SqlStdOperatorTable.APPROX_COUNT_DISTINCT) {
      modifiers = new CallModifiers(true, true, modifiers.ignoreNulls(), modifiers.windowed());
    }
    if (!filters.isEmpty()) {
      Origin origin = call.origin();
      Expression all =
          context.call(origin, SqlStdOperatorTable.AND, filters.toArray(Expression[]::new));
      Expression filter =
          all.nullable() ? context.call(origin, SqlStdOperatorTable.IS_TRUE, all) : all;
      if (modifiers.windowed()) {
        Expression value = operands.isEmpty() ? Literal.of(1, context.types()) : operands.remove(0);
        Expression absent = Literal.nullOf(value.dataType(), context.types());
        operands.add(0, context.call(origin, SqlStdOperatorTable.CASE, filter, value, absent));
      } else {
        operands.add(new CallClause(CallClause.Role.FILTER, filter));
      }
    }
    for (Expression operand : call.children()) {
      if (operand instanceof CallClause clause
          && clause.role() != CallClause.Role.FILTER
          && (clause.role() != CallClause.Role.WITHIN_GROUP
              || written.requiresGroupOrder() != Optionality.IGNORED)) {
        operands.add(clause);
      }
    }
    Expression lowered =
        new AggregateCall(
            call.origin(),
            AggregateCall.unabbreviated(written),
            operands,
            modifiers,
            call.dataType());
    return lowered.equals(call) ? call : lowered;
  }
}

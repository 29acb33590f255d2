package dev.aragonite.database;

import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.codegen.GeneratedCalls;
import dev.aragonite.tree.Nodes;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.dialect.PostgresqlSqlDialect;
import org.apache.calcite.sql.dialect.PrestoSqlDialect;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Sends a {@link Dispersion} of floating-point numbers by its name to a database that has it. No
 * dialect lists these functions, so Calcite would write them as sums, which lose digits.
 */
final class RemoteDispersions {
  private RemoteDispersions() {}

  private static boolean isKnown(SqlOperator function, RelDataType type, SqlDialect dialect) {
    boolean regression =
        function.getKind() == SqlKind.REGR_SXX || function.getKind() == SqlKind.REGR_SYY;
    return Dispersion.isFunction(function)
        && SqlTypeUtil.isApproximateNumeric(type)
        && (dialect instanceof PostgresqlSqlDialect
            || (dialect instanceof PrestoSqlDialect && !regression));
  }

  /** Whether the expression takes one over a window, and the database has no function for that. */
  static boolean isUnknownIn(RexNode expression, SqlDialect dialect) {
    return expression instanceof RexCall call
        && ((call instanceof RexOver
                && Dispersion.isFunction(call.getOperator())
                && !isKnown(call.getOperator(), call.getType(), dialect))
            || call.getOperands().stream().anyMatch(operand -> isUnknownIn(operand, dialect)));
  }

  /** The aggregate, with each call that the database knows in a form that its dialect accepts. */
  static Aggregate byName(Aggregate aggregate, SqlDialect dialect) {
    List<AggregateCall> calls =
        Nodes.map(
            aggregate.getAggCallList(),
            call ->
                isKnown(call.getAggregation(), call.getType(), dialect)
                    ? GeneratedCalls.calling(named(call), call)
                    : call);
    return aggregate.copy(
        aggregate.getTraitSet(),
        aggregate.getInput(),
        aggregate.getGroupSet(),
        aggregate.getGroupSets(),
        calls);
  }

  /** A dialect looks at a function's kind, and the writer at its name. */
  private static SqlAggFunction named(AggregateCall call) {
    return SqlBasicAggFunction.create(
        call.getAggregation().getName(),
        SqlKind.MAX,
        ReturnTypes.explicit(call.getType()),
        OperandTypes.VARIADIC);
  }
}

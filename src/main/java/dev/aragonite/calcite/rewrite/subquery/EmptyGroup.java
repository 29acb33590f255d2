package dev.aragonite.calcite.rewrite.subquery;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** What the standard aggregate functions return for no rows. */
final class EmptyGroup {
  private static final Set<SqlKind> ZERO =
      EnumSet.of(SqlKind.COUNT, SqlKind.REGR_COUNT, SqlKind.SUM0);
  private static final Set<SqlKind> NULL =
      Sets.union(
          SqlKind.AVG_AGG_FUNCTIONS,
          EnumSet.of(SqlKind.SUM, SqlKind.MIN, SqlKind.MAX, SqlKind.ANY_VALUE));

  private EmptyGroup() {}

  static boolean isKnown(Aggregate aggregate) {
    return !aggregate.getAggCallList().isEmpty()
        && aggregate.getAggCallList().stream()
            .map(call -> call.getAggregation().getKind())
            .allMatch(kind -> ZERO.contains(kind) || NULL.contains(kind));
  }

  /** The aggregate's results, given columns that an outer join left NULL for an empty group. */
  static List<RexNode> fill(Aggregate aggregate, List<RexNode> columns) {
    RexBuilder builder = aggregate.getCluster().getRexBuilder();
    List<RexNode> results = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      RexNode column = columns.get(results.size());
      if (ZERO.contains(call.getAggregation().getKind())) {
        column = Expressions.coalesce(builder, column, builder.makeZeroLiteral(call.getType()));
      }
      results.add(Expressions.cast(builder, column, call.getType()));
    }
    return results;
  }
}

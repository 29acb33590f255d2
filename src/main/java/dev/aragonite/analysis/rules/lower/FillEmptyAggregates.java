package dev.aragonite.analysis.rules.lower;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Gives a column to an Aggregate that has none, since Calcite's trimmer and rules assume one.
 *
 * <pre>
 * Aggregate [] []   =>   Aggregate [] [COUNT() AS DUMMY#1]
 * </pre>
 */
public final class FillEmptyAggregates extends AnalyzerRule<Aggregate> {
  public FillEmptyAggregates() {
    super(Aggregate.class, NodeKind.EMPTY_AGGREGATE);
  }

  @Override
  protected LogicalPlan apply(Aggregate aggregate, AnalysisContext context) {
    Expression count =
        new AggregateCall(
            aggregate.origin(),
            SqlStdOperatorTable.COUNT,
            List.of(),
            CallModifiers.NONE,
            context.types().of(SqlTypeName.BIGINT));
    return aggregate.expressions().isEmpty()
        ? aggregate.withCalls(List.of(Alias.of(count, "DUMMY")))
        : aggregate;
  }
}

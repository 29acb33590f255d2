package dev.aragonite.engine.operator.window;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Dispersion;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlAggFunction;

/** Gives Calcite's own window operator, which has no variances, our code for them. */
public final class DispersionWindows extends RexShuttle {
  private final RelOptCluster cluster;

  private DispersionWindows(RelOptCluster cluster) {
    this.cluster = cluster;
  }

  /** The plan with our code in each such call, in its subqueries too. */
  public static RelNode runnable(RelNode plan) {
    return Plans.mapInputs(plan, DispersionWindows::runnable)
        .accept(new DispersionWindows(plan.getCluster()));
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery subquery) {
    RelNode rel = runnable(subquery.rel);
    return super.visitSubQuery(rel == subquery.rel ? subquery : subquery.clone(rel));
  }

  @Override
  public RexNode visitOver(RexOver over) {
    SqlAggFunction function = Dispersion.inPlaceOf(over.getAggOperator(), over.getType(), cluster);
    return over.accept(
        new RexShuttle() {
          @Override
          public SqlAggFunction visitOverAggFunction(SqlAggFunction written) {
            return function;
          }
        });
  }
}

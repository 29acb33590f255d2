package dev.aragonite.calcite.map;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Maps a host's own operators and expressions. It is asked about each operator before Aragonite is.
 */
@API(status = API.Status.STABLE)
public interface NodeMapper {
  /** The RelNode for a resolved operator; null to leave the operator to Aragonite. */
  default @Nullable RelNode operator(LogicalPlan operator, RelMapper mapper) {
    return null;
  }

  /**
   * The RexNode for an expression of a class that Aragonite does not know; null if it is not known
   * here either.
   */
  default @Nullable RexNode expression(Expression expression, OperatorInputs inputs) {
    return null;
  }
}

package dev.aragonite.calcite.translate;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import org.apache.calcite.sql.SqlCall;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Translates a host's own parse-tree nodes. It is asked about each call before Aragonite's rules
 * are.
 */
@API(status = API.Status.STABLE)
public interface NodeTranslator {
  /**
   * The operator for a statement, a query or an item of FROM; null to leave the node to Aragonite.
   */
  default @Nullable LogicalPlan relation(SqlCall node, Translation translation) {
    return null;
  }

  /** The expression for a call; null to leave the node to Aragonite. */
  default @Nullable Expression expression(SqlCall node, Translation translation) {
    return null;
  }
}

package dev.aragonite.dsl;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;

/** Which rows a join keeps. */
@API(status = API.Status.STABLE)
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match. */
  SEMI,
  /** The left rows that have none. */
  ANTI;

  LogicalPlan join(LogicalPlan left, LogicalPlan right, List<Expression> conditions, Types types) {
    return new Join(Origin.NONE, JoinType.valueOf(name()), false, left, right, conditions, types);
  }
}

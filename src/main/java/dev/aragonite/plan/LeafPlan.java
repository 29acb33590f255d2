package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;

/** An operator without children or expressions. */
@API(status = API.Status.STABLE)
public abstract class LeafPlan extends LogicalPlan {
  protected LeafPlan(Origin origin, long ownKinds) {
    super(origin, FixedList.of(), FixedList.of(), ownKinds);
  }

  @Override
  protected final LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return this;
  }
}

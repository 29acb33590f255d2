package dev.aragonite.plan.from;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.time.Duration;
import java.util.List;

/** Says how late a stream's rows may come, by the time that each has. */
public final class EventTimeWatermark extends UnresolvedUnaryPlan {
  private final Duration delay;

  public EventTimeWatermark(
      Origin origin, Expression eventTime, Duration delay, LogicalPlan child) {
    super(origin, List.of(eventTime), child, 0);
    this.delay = delay;
  }

  public Expression eventTime() {
    return expressions().get(0);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new EventTimeWatermark(origin(), newExpressions.get(0), delay, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(delay);
  }
}

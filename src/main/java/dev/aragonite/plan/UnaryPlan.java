package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An operator over one child. */
@API(status = API.Status.STABLE)
public abstract class UnaryPlan extends LogicalPlan {
  protected UnaryPlan(
      Origin origin, List<? extends Expression> expressions, LogicalPlan child, long ownKinds) {
    super(origin, expressions, FixedList.of(child), ownKinds);
  }

  protected abstract LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild);

  public final LogicalPlan child() {
    return children().get(0);
  }

  public final LogicalPlan withChild(LogicalPlan newChild) {
    return newChild == child() ? this : copy(expressions(), newChild);
  }

  /** This operator with other expressions, as many as it has now, over another child. */
  public final LogicalPlan with(List<Expression> newExpressions, LogicalPlan newChild) {
    return copy(newExpressions, newChild);
  }

  @Override
  public @Nullable Aggregate aggregateBelow() {
    return child().openAggregate();
  }

  /** After an aggregate, names still bind to its input, and have to be moved onto its output. */
  @Override
  protected boolean isComplete() {
    return aggregateBelow() == null || !hasMissingInput();
  }

  @Override
  protected final LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return copy(newExpressions, newChildren.get(0));
  }
}

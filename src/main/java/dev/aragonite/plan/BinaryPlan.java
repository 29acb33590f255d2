package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;

/** An operator over two children. */
@API(status = API.Status.STABLE)
public abstract class BinaryPlan extends LogicalPlan {
  protected BinaryPlan(
      Origin origin,
      List<? extends Expression> expressions,
      LogicalPlan left,
      LogicalPlan right,
      long ownKinds) {
    super(origin, expressions, FixedList.of(left, right), ownKinds);
  }

  public final LogicalPlan left() {
    return children().get(0);
  }

  public final LogicalPlan right() {
    return children().get(1);
  }
}

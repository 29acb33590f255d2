package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the left child, and of the right one over the last rows found until there are none.
 */
public final class RecursiveUnion extends BinaryPlan {
  private final Cte cte;
  private final boolean all;
  private final List<Attribute> columns;

  /**
   * Makes the operator.
   *
   * @param columns empty until the types are settled
   */
  public RecursiveUnion(
      Origin origin,
      Cte cte,
      boolean all,
      LogicalPlan seed,
      LogicalPlan step,
      List<Attribute> columns) {
    super(origin, List.of(), seed, step, 0);
    this.cte = cte;
    this.all = all;
    this.columns = columns;
  }

  public Cte cte() {
    return cte;
  }

  public boolean isAll() {
    return all;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  /** The step may have to be typed more than once, so its own rule enters it. */
  @Override
  public <S extends Surroundings<S>> @Nullable S surroundingsOf(
      int child, List<LogicalPlan> children, S own) {
    return child == 0 ? own : null;
  }

  @Override
  public boolean isReady() {
    return left().resolved();
  }

  @Override
  protected boolean isComplete() {
    return !columns.isEmpty();
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new RecursiveUnion(origin(), cte, all, newChildren.get(0), newChildren.get(1), columns);
  }

  @Override
  protected List<?> details() {
    return List.of(all ? "ALL" : "DISTINCT", columns);
  }
}

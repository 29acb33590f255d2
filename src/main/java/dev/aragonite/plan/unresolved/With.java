package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Cte;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Statistics;
import dev.aragonite.plan.Surroundings;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Common table expressions and the query that uses them. The children are in that order. */
public final class With extends LogicalPlan {
  private final List<Cte> ctes;
  private final boolean substituted;

  /**
   * Makes the operator.
   *
   * @param children a definition for each of the names, and then the body
   * @param substituted whether the uses of the names have been bound to them
   */
  public With(Origin origin, List<Cte> ctes, List<LogicalPlan> children, boolean substituted) {
    super(origin, List.of(), children, substituted ? 0 : NodeKind.WITH.bit());
    this.ctes = List.copyOf(ctes);
    this.substituted = substituted;
  }

  public List<Cte> ctes() {
    return ctes;
  }

  public LogicalPlan body() {
    return children().get(ctes.size());
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return body().output();
  }

  /** Each child sees the definitions before it. */
  @Override
  public <S extends Surroundings<S>> @Nullable S surroundingsOf(
      int child, List<LogicalPlan> children, S own) {
    if (child > 0 && !resolved()) {
      if (!children.get(child - 1).resolved()
          || (child > 1 && own.definitionOf(ctes.get(child - 2)) == null)) {
        return null;
      }
      own.defineCte(ctes.get(child - 1), children.get(child - 1));
    }
    return own;
  }

  @Override
  public Statistics statistics() {
    return body().statistics();
  }

  @Override
  protected boolean isComplete() {
    return substituted;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new With(origin(), ctes, newChildren, substituted);
  }

  @Override
  protected List<?> details() {
    return ctes.stream().map(Cte::id).toList();
  }

  @Override
  protected void printArguments(TreePrinter out) {
    ctes.forEach(cte -> cte.print(out.add(" ")));
  }
}

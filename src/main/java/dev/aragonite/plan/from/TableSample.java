package dev.aragonite.plan.from;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.QualifiedRows;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A random share of the rows. */
public final class TableSample extends QualifiedRows {
  /**
   * How the rows are drawn.
   *
   * @param bernoulli whether each row is drawn by itself, not with its block
   * @param rate the share, from 0 to 1
   * @param seed set if each execution is to draw the same rows
   */
  public record Method(boolean bernoulli, BigDecimal rate, @Nullable Integer seed) {}

  private final Method method;

  public TableSample(Origin origin, Method method, LogicalPlan child) {
    super(origin, List.of(), child, NodeKind.NONDETERMINISTIC.bit());
    this.method = method;
  }

  public Method method() {
    return method;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new TableSample(origin(), method, newChild);
  }

  @Override
  protected List<?> details() {
    String name = (method.bernoulli() ? "BERNOULLI " : "SYSTEM ") + method.rate();
    return method.seed() == null ? List.of(name) : List.of(name, "REPEATABLE", method.seed());
  }
}

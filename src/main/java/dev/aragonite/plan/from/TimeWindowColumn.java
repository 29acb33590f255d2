package dev.aragonite.plan.from;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Scope;
import java.util.List;

/** Appends the column of a time window, which the rest of its SELECT knows as {@code window}. */
public final class TimeWindowColumn extends PassThroughPlan {
  public TimeWindowColumn(Alias window, LogicalPlan child) {
    super(window.origin(), List.of(window), child, 0);
  }

  public Alias window() {
    return (Alias) expressions().get(0);
  }

  @Override
  public List<Alias> appended() {
    return asAliases(expressions());
  }

  @Override
  protected Scope deriveScope() {
    Scope input = child().scope();
    // The new column hides an earlier window's, which is left to qualified names.
    List<Attribute> hidden =
        List.copyOf(input.find(List.of(window().name()), 0, Resolver.CASE_INSENSITIVE, origin()));
    return input.merging(hidden).plus(Scope.of(List.of(), List.of(window().toAttribute())));
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new TimeWindowColumn((Alias) newExpressions.get(0), newChild);
  }
}

package dev.aragonite.analysis;

import dev.aragonite.plan.LogicalPlan;
import org.apiguardian.api.API;

/** A check of a resolved plan. It is shown each operator, those of subqueries too. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface AnalysisCheck {
  /** Reports what is wrong with one operator, through {@link AnalysisContext#report}. */
  void check(LogicalPlan operator, AnalysisContext context);

  /** Whether the statement is worth showing; one that no check cares for is not walked. */
  default boolean concerns(LogicalPlan statement, AnalysisContext context) {
    return true;
  }
}

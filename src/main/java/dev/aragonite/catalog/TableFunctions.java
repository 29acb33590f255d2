package dev.aragonite.catalog;

import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;

/** The table functions and table macros of the host's operator table. */
public interface TableFunctions {
  /** Whether a function of the call's name takes a table, not a value, at the position. */
  boolean takesTableAt(UnresolvedFunction call, int position);

  /**
   * Picks the overload for resolved arguments: a scan of the function, or of the table that a macro
   * stands for.
   *
   * @throws AnalysisException if there is none
   */
  LogicalPlan resolve(UnresolvedTableFunction call);
}

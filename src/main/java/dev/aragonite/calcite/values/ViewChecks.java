package dev.aragonite.calcite.values;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;

/** Keeps an inserted row inside the view that it is written through. */
public final class ViewChecks {
  private ViewChecks() {}

  /** Calcite's own check throws an exception that has no SQLSTATE. */
  public static boolean require(boolean holds, String message) {
    if (!holds) {
      throw new Diagnostic(ErrorClass.VIEW_CONSTRAINT_VIOLATED, message, Origin.NONE, null)
          .toException();
    }
    return true;
  }
}

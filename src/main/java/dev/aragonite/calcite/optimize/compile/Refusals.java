package dev.aragonite.calcite.optimize.compile;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The named errors of the back end. */
public final class Refusals {
  private Refusals() {}

  /** Refuses the statement if a count is past its limit. */
  public static void check(String what, double count, int limit) {
    if (count > limit) {
      throw limit(what, limit);
    }
  }

  public static AnalysisException limit(String what, Object limit) {
    return of(ErrorClass.LIMIT_EXCEEDED, what, limit);
  }

  public static AnalysisException unsupported(String what) {
    return of(ErrorClass.UNSUPPORTED_FEATURE, what);
  }

  public static AnalysisException of(ErrorClass errorClass, Object... arguments) {
    return new AnalysisException(List.of(errorClass.at(Origin.NONE, arguments)));
  }
}

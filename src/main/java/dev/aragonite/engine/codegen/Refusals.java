package dev.aragonite.engine.codegen;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.List;

/** The named errors of the back end. */
public final class Refusals {
  private static final String NO_IMPLEMENTOR = "cannot translate call ";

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

  /** Code could not be written or compiled; the failure is attached for a bug report. */
  static AnalysisException cannotCompile(RuntimeException failure) {
    String message = String.valueOf(failure.getMessage());
    AnalysisException refusal =
        message.startsWith(NO_IMPLEMENTOR)
            ? unsupported("Running " + message.substring(NO_IMPLEMENTOR.length()))
            : of(ErrorClass.INTERNAL_ERROR, "no code could be made for the plan: " + message);
    refusal.addSuppressed(failure);
    return refusal;
  }

  public static AnalysisException of(ErrorClass errorClass, Object... arguments) {
    return new AnalysisException(List.of(errorClass.at(Origin.NONE, arguments)));
  }
}

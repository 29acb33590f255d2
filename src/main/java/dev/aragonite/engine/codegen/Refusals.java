package dev.aragonite.engine.codegen;

import com.google.common.base.Joiner;
import dev.aragonite.calcite.compat.CalciteConstants;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlOperator;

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

  /**
   * Makes the code of one call. Calcite's checks let operands through, above all those of the type
   * ANY, for which its own functions have no code.
   */
  public static <T> T codeOf(SqlOperator function, List<RelDataType> operands, Supplier<T> make) {
    try {
      return make.get();
    } catch (AnalysisException | CalciteException | ArithmeticException aboutTheStatement) {
      throw aboutTheStatement;
    } catch (RuntimeException failure) {
      if (!CalciteConstants.contains(function)) {
        throw failure;
      }
      AnalysisException refusal =
          unsupported("Running %s on (%s)".formatted(function, Joiner.on(", ").join(operands)));
      refusal.addSuppressed(failure);
      throw refusal;
    }
  }

  public static AnalysisException of(ErrorClass errorClass, Object... arguments) {
    return new AnalysisException(List.of(errorClass.at(Origin.NONE, arguments)));
  }
}

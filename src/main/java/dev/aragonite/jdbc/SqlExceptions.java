package dev.aragonite.jdbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Passwords;
import dev.aragonite.tree.Origin;
import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.time.DateTimeException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns whatever goes wrong in the engine into a {@link SQLException} with a SQLSTATE. */
final class SqlExceptions {
  private static final String TOO_MANY_ROWS = "21000";
  private static final String DATA_ERROR = "22000";
  private static final String NUMBER_OUT_OF_RANGE = "22003";
  private static final String INVALID_DATETIME = "22007";
  private static final String DIVISION_BY_ZERO = "22012";
  private static final String INVALID_NUMBER = "22018";
  private static final String GENERAL_ERROR = "HY000";

  /** Work that may fail in JDBC's way. */
  interface Call<T> {
    T run() throws SQLException;
  }

  /** The same, without a result. */
  interface Action {
    void run() throws SQLException;
  }

  private SqlExceptions() {}

  static void run(Action action) throws SQLException {
    translating(
        () -> {
          action.run();
          return true;
        });
  }

  /** Runs work that has no statement yet, and so cannot be cancelled. */
  static <T> T translating(Call<T> call) throws SQLException {
    return new ExecutionControl(new AtomicBoolean()).resume(call);
  }

  /**
   * The exception for a failure.
   *
   * @param interruption the cancel or timeout that brought the failure about, if one did
   */
  static SQLException translate(Throwable failure, @Nullable AnalysisException interruption) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    AnalysisException refusal = interruption != null ? interruption : refusal(causes);
    SQLException error =
        refusal != null
            ? chain(refusal)
            : runtimeError(Throwables.getCausalChain(Passwords.hide(failure)));
    for (Throwable cause : causes) {
      if (cause instanceof BatchFailure batch) {
        SQLException outer =
            new BatchUpdateException(
                error.getMessage(), error.getSQLState(), 0, batch.counts(), error.getCause());
        outer.setNextException(error);
        return outer;
      }
    }
    return error;
  }

  static @Nullable SQLWarning warnings(List<Diagnostic> diagnostics) {
    SQLWarning first = null;
    for (Diagnostic diagnostic : Lists.reverse(diagnostics)) {
      SQLWarning warning = new SQLWarning(diagnostic.toString(), diagnostic.sqlState());
      warning.setNextWarning(first);
      first = warning;
    }
    return first;
  }

  /** An exhausted stack or heap is reported by name, without the {@link Error} as its cause. */
  private static @Nullable AnalysisException refusal(List<Throwable> causes) {
    for (Throwable cause : causes) {
      if (cause instanceof AnalysisException refusal) {
        return refusal;
      } else if (cause instanceof StackOverflowError) {
        return ErrorClass.LIMIT_EXCEEDED
            .at(Origin.NONE, "The statement's nesting", "this thread's stack")
            .withHelp("Simplify the statement, or raise the stack size with -Xss")
            .toException();
      } else if (cause instanceof OutOfMemoryError) {
        return ErrorClass.OUT_OF_MEMORY.at(Origin.NONE).toException();
      }
    }
    return null;
  }

  /** One exception for each diagnostic. The first has them all as its cause. */
  private static SQLException chain(AnalysisException refusal) {
    List<Diagnostic> diagnostics = refusal.diagnostics();
    SQLException first =
        exception(diagnostics.get(0).toString(), diagnostics.get(0).sqlState(), refusal);
    SQLException last = first;
    for (Diagnostic diagnostic : Util.skip(diagnostics)) {
      SQLException next = exception(diagnostic.toString(), diagnostic.sqlState(), null);
      last.setNextException(next);
      last = next;
    }
    return first;
  }

  private static SQLException runtimeError(List<Throwable> causes) {
    Throwable failure = causes.get(0);
    if (failure instanceof SQLException misuse && causes.size() == 1) {
      return misuse;
    }
    Throwable root = Util.last(causes);
    String message = Objects.toString(root.getMessage(), root.toString());
    for (Throwable cause : causes) {
      // The database behind an adapter knows best what went wrong.
      if (cause instanceof SQLException source && source.getSQLState() != null) {
        return exception(
            Objects.toString(source.getMessage(), message), source.getSQLState(), failure);
      }
    }
    return exception(message, stateOf(root, message), failure);
  }

  private static String stateOf(Throwable root, String message) {
    if (root instanceof ArithmeticException) {
      boolean byZero = message.contains("by zero") || message.equals("Division undefined");
      return byZero ? DIVISION_BY_ZERO : NUMBER_OUT_OF_RANGE;
    } else if (root instanceof NumberFormatException) {
      return INVALID_NUMBER;
    } else if (root instanceof SQLException && message.startsWith("Invalid format: ")) {
      // Calcite's TO_DATE and TO_TIMESTAMP give no state.
      return INVALID_DATETIME;
    } else if (root instanceof IllegalStateException && message.startsWith("more than one value")) {
      return TOO_MANY_ROWS;
    } else if (root instanceof UnsupportedOperationException) {
      return ErrorClass.UNSUPPORTED_FEATURE.sqlState();
    }
    boolean badValue =
        root instanceof CalciteException
            || root instanceof IllegalArgumentException
            || root instanceof JsonProcessingException
            || root instanceof DateTimeException;
    return badValue ? DATA_ERROR : GENERAL_ERROR;
  }

  private static SQLException exception(String message, String state, @Nullable Throwable cause) {
    if (state.equals(ErrorClass.TIMED_OUT.sqlState())) {
      return new SQLTimeoutException(message, state, cause);
    } else if (state.startsWith("42")) {
      return new SQLSyntaxErrorException(message, state, cause);
    } else if (state.startsWith("22")) {
      return new SQLDataException(message, state, cause);
    } else if (state.startsWith("0A")) {
      return new SQLFeatureNotSupportedException(message, state, cause);
    }
    return new SQLException(message, state, cause);
  }
}

package dev.aragonite.jdbc;

import dev.aragonite.database.connection.Work;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A statement's cancel flag, timeout and warnings. Every call into the engine passes through it.
 */
final class ExecutionControl {
  private final AtomicBoolean cancelFlag;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private volatile @Nullable TimeBudget budget;
  private volatile @Nullable Work work;

  ExecutionControl(AtomicBoolean cancelFlag) {
    this.cancelFlag = cancelFlag;
  }

  AtomicBoolean cancelFlag() {
    return cancelFlag;
  }

  /** The timeout of the present execution, or zero. */
  int timeoutSeconds() {
    TimeBudget current = budget;
    return current == null ? 0 : current.seconds();
  }

  /** Starts an execution. A cancel or a timeout ends only the execution that it meets. */
  <T> T execute(int timeoutSeconds, SqlExceptions.Call<T> call) throws SQLException {
    stopTimer();
    release();
    budget = timeoutSeconds > 0 ? new TimeBudget(timeoutSeconds, this::cancel) : null;
    cancelFlag.set(false);
    return resume(call);
  }

  /** Goes on with the present execution. */
  <T> T resume(SqlExceptions.Call<T> call) throws SQLException {
    TimeBudget current = budget;
    if (current != null) {
      current.enter();
    }
    try {
      return call.run();
    } catch (SQLException
        | RuntimeException
        | VirtualMachineError
        | LinkageError
        | AssertionError e) {
      release();
      // Each layer reports the cancel flag in a way of its own.
      throw SqlExceptions.translate(e, cancelFlag.get() ? interruption() : null);
    } finally {
      if (current != null) {
        current.leave();
      }
    }
  }

  void checkNotCancelled() {
    if (cancelFlag.get()) {
      throw interruption();
    }
  }

  /** Names what the present execution does in databases, for a cancel or a failure to end. */
  void attach(Work begun) {
    work = begun;
  }

  /** Stops the present execution. Any thread may call this, and it does not wait. */
  void cancel() {
    cancelFlag.set(true);
    Work current = work;
    if (current != null) {
      current.interrupt();
    }
  }

  /** Ends what is running, as the statement is being closed. */
  void close() {
    cancel();
    stopTimer();
    release();
  }

  /** Operators that fail do not close their inputs, so their connections are given back here. */
  private void release() {
    Work current = work;
    if (current != null) {
      current.close();
    }
  }

  private void stopTimer() {
    TimeBudget current = budget;
    if (current != null) {
      current.disarm();
    }
  }

  void warn(List<Diagnostic> diagnostics) {
    warnings.addAll(diagnostics);
  }

  void clearWarnings() {
    warnings.clear();
  }

  @Nullable SQLWarning warnings() {
    return SqlExceptions.warnings(warnings);
  }

  private AnalysisException interruption() {
    TimeBudget current = budget;
    return current != null && current.isSpent()
        ? ErrorClass.TIMED_OUT.at(Origin.NONE, current.seconds()).toException()
        : ErrorClass.CANCELLED.at(Origin.NONE).toException();
  }
}

package dev.aragonite.calcite.parse;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.util.Util;

/**
 * Runs recursive work once, and turns an overflow of the stack into {@code LIMIT_EXCEEDED}. Work
 * that runs a host's code leaves the caller's thread only for an executor that the host has given.
 */
public final class DeepStack {
  private static final long STACK_BYTES = 256L << 20;
  private static final long POLL_MILLISECONDS = 20;

  private DeepStack() {}

  /** Runs the work on this thread. */
  public static <T> T run(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError e) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(Origin.NONE, "The nesting of the statement", "the stack")
          .toException();
    }
  }

  /** For work with no effects and no host code: it starts again if this stack is too small. */
  public static <T> T runPure(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError e) {
      return runOnNewThread(work, () -> false);
    }
  }

  /** Runs the work on a thread of its own, which has a large stack. */
  public static <T> T runOnNewThread(Supplier<T> work, BooleanSupplier cancelled) {
    return runOn(DeepStack::startThread, work, cancelled);
  }

  private static void startThread(Runnable task) {
    Thread thread = new Thread(null, task, "aragonite-deep-stack", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits for the work only until {@code cancelled} is true. */
  public static <T> T runOn(Executor executor, Supplier<T> work, BooleanSupplier cancelled) {
    // Making a RelNode asks for metadata, whose provider Calcite keeps for each thread.
    JaninoRelMetadataProvider metadata = RelMetadataQueryBase.THREAD_PROVIDERS.get();
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              RelMetadataQueryBase.THREAD_PROVIDERS.set(metadata);
              return run(work);
            });
    executor.execute(task);
    while (!cancelled.getAsBoolean()) {
      try {
        return task.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillWorking) {
        // Look at the cancel flag, and wait again.
      } catch (ExecutionException e) {
        throw Util.throwAsRuntime(Util.causeOrSelf(e));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    throw ErrorClass.CANCELLED.at(Origin.NONE).toException();
  }
}

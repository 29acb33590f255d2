package dev.aragonite.calcite.parse;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.util.Util;

/**
 * Runs recursive work on deeply nested statements. The work must be free of side effects, as it is
 * started again, on a thread with a large stack, if it overflows the caller's.
 */
public final class DeepStack {
  private static final long STACK_BYTES = 256L << 20;
  private static final long POLL_MILLISECONDS = 20;

  /** Work that overflows on this thread has had its second chance. */
  private static final class DeepThread extends Thread {
    DeepThread(Runnable task) {
      super(null, task, "aragonite-deep-stack", STACK_BYTES);
      setDaemon(true);
    }
  }

  private DeepStack() {}

  /** Runs the work here if this thread's stack is large enough. */
  public static <T> T run(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError e) {
      if (Thread.currentThread() instanceof DeepThread) {
        throw ErrorClass.LIMIT_EXCEEDED
            .at(Origin.NONE, "The nesting of the statement", "the stack")
            .toException();
      }
      return runOnNewThread(work, () -> false);
    }
  }

  /** Waits for the work only until {@code cancelled} is true. */
  public static <T> T runOnNewThread(Supplier<T> work, BooleanSupplier cancelled) {
    // Making a RelNode asks for metadata, whose provider Calcite keeps for each thread.
    JaninoRelMetadataProvider metadata = RelMetadataQueryBase.THREAD_PROVIDERS.get();
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              RelMetadataQueryBase.THREAD_PROVIDERS.set(metadata);
              return run(work);
            });
    new DeepThread(task).start();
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

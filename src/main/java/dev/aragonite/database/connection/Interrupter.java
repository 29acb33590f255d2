package dev.aragonite.database.connection;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Stops the call that a thread is blocked in. A database ignores a cancel that overtakes its
 * statement, so it is sent until the call returns; and never later, when it would hit another.
 */
final class Interrupter {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("aragonite-cancel").build());
  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private volatile @Nullable AutoCloseable stop;

  /** A call begins, which this action stops. */
  void enter(AutoCloseable action) {
    stop = action;
  }

  synchronized void leave() {
    stop = null;
  }

  /** Stops the present call, if there is one and it does not end by itself in a moment. */
  void interrupt() {
    AutoCloseable action = stop;
    if (action != null) {
      sendAfter(FIRST_PAUSE_MILLIS, action);
    }
  }

  private void sendAfter(long millis, AutoCloseable action) {
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, THREADS)
        .execute(
            () -> {
              synchronized (this) {
                if (stop == action) {
                  Lease.quietly(action);
                  sendAfter(Math.min(2 * millis, LONGEST_PAUSE_MILLIS), action);
                }
              }
            });
  }
}

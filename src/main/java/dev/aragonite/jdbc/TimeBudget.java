package dev.aragonite.jdbc;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The query timeout of one execution. Rows are computed as they are read, so it adds up the time
 * spent inside the driver: a caller who is slow between rows is not timed out.
 */
final class TimeBudget {
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  private final int seconds;
  private final Runnable cancel;
  private long remainingNanos;
  private long enteredAt;
  private boolean inside;
  private boolean spent;
  private @Nullable ScheduledFuture<?> alarm;

  TimeBudget(int seconds, Runnable cancel) {
    this.seconds = seconds;
    this.cancel = cancel;
    this.remainingNanos = TimeUnit.SECONDS.toNanos(seconds);
  }

  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("aragonite-timeout").build());
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(1, TimeUnit.MINUTES);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  int seconds() {
    return seconds;
  }

  synchronized boolean isSpent() {
    return spent;
  }

  synchronized void enter() {
    inside = true;
    enteredAt = System.nanoTime();
    if (alarm == null) {
      arm(remainingNanos);
    }
  }

  synchronized void leave() {
    inside = false;
    remainingNanos -= System.nanoTime() - enteredAt;
  }

  synchronized void disarm() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
    }
  }

  private void arm(long nanos) {
    if (nanos > 0) {
      alarm = TIMER.schedule(this::ring, nanos, TimeUnit.NANOSECONDS);
    } else {
      spent = true;
      cancel.run();
    }
  }

  private synchronized void ring() {
    alarm = null;
    if (inside) {
      arm(remainingNanos - (System.nanoTime() - enteredAt));
    }
  }
}

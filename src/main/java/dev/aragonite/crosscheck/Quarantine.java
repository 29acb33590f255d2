package dev.aragonite.crosscheck;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs stock Calcite on a thread of its own, so that its crashes and hangs stay there. */
final class Quarantine {
  /** A thread cannot be killed, so past this many that ignore an interrupt we start no more. */
  private static final int MOST_STRAGGLERS = 4;

  private static final Set<Thread> STRAGGLERS = ConcurrentHashMap.newKeySet();

  private Quarantine() {}

  static <T> Outcome<T> run(Duration timeout, Callable<Outcome<T>> work) {
    STRAGGLERS.removeIf(thread -> !thread.isAlive());
    if (STRAGGLERS.size() >= MOST_STRAGGLERS) {
      return new Outcome.Unfinished<>("not run, as it is still busy with earlier statements");
    }
    FutureTask<Outcome<T>> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "aragonite-cross-check");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      return Outcome.refused(e);
    } catch (TimeoutException e) {
      abandon(thread);
      return timedOut(timeout);
    } catch (InterruptedException e) {
      abandon(thread);
      Thread.currentThread().interrupt();
      return new Outcome.Unfinished<>("interrupted");
    }
  }

  static <T> Outcome<T> timedOut(Duration timeout) {
    return new Outcome.Unfinished<>("no answer in " + timeout.toMillis() + " ms");
  }

  /** Ends work that has been given up; call it wherever stock Calcite calls back. */
  static void checkWanted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  private static void abandon(Thread thread) {
    thread.interrupt();
    STRAGGLERS.add(thread);
  }
}

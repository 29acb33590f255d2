package dev.aragonite.cli.output;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Tells standard error how far a long run has come: on a terminal in one line that is redrawn, in a
 * log with a line now and then. A short run prints nothing.
 */
public final class Progress implements AutoCloseable {
  private static final Duration TERMINAL_DELAY = Duration.ofSeconds(2);
  private static final Duration TERMINAL_PERIOD = Duration.ofMillis(500);
  private static final Duration LOG_PERIOD = Duration.ofSeconds(10);
  private static final String ERASE_LINE = "\r\033[K";

  private final Terminal terminal;
  private final int total;
  private final long startNanos = System.nanoTime();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private int done;
  private boolean drawn;
  private boolean closed;

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer cancels the task.
  public Progress(Terminal terminal, int total) {
    this.terminal = terminal;
    this.total = total;
    Duration delay = terminal.interactive() ? TERMINAL_DELAY : LOG_PERIOD;
    Duration period = terminal.interactive() ? TERMINAL_PERIOD : LOG_PERIOD;
    timer.scheduleWithFixedDelay(
        this::show, delay.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  public synchronized void advance() {
    done++;
  }

  /** Runs something that prints whole lines, with the progress line out of its way. */
  public synchronized void printing(Runnable print) {
    erase();
    print.run();
  }

  synchronized void show() {
    if (closed) {
      return;
    }
    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
    String line = done + " of " + total + " statements done, " + seconds + " s";
    drawn = terminal.interactive();
    terminal.printError(drawn ? ERASE_LINE + line : line + "\n");
  }

  private void erase() {
    if (drawn) {
      terminal.printError(ERASE_LINE);
      drawn = false;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.shutdownNow();
    erase();
  }
}

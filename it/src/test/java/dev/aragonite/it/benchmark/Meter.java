package dev.aragonite.it.benchmark;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Counts what each query costs. JMH's own figures would include the parsing that is set-up here, in
 * the case of allocation, and cannot give a geometric mean over queries.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Meter {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  public double queries;
  public double logNanos;
  public double bytes;

  @Setup(Level.Iteration)
  public void reset() {
    queries = 0;
    logNanos = 0;
    bytes = 0;
  }

  <T> T measure(Callable<T> query) throws Exception {
    long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    T result = query.call();
    logNanos += Math.log(System.nanoTime() - start);
    bytes += THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
    queries++;
    return result;
  }
}

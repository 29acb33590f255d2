package dev.aragonite.jdbc;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.calcite.avatica.Meta;

/** Carries through Avatica the update counts of the entries that ran before a batch failed. */
final class BatchFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long[] counts;

  private BatchFailure(long[] counts, RuntimeException cause) {
    super(cause.getMessage(), cause);
    this.counts = counts;
  }

  static <T> Meta.ExecuteBatchResult runEach(List<T> batch, ToLongFunction<T> update) {
    List<Long> counts = new ArrayList<>();
    try {
      batch.forEach(entry -> counts.add(update.applyAsLong(entry)));
    } catch (RuntimeException e) {
      throw new BatchFailure(Longs.toArray(counts), e);
    }
    return new Meta.ExecuteBatchResult(Longs.toArray(counts));
  }

  long[] counts() {
    return counts.clone();
  }
}

package dev.aragonite.calcite.runtime;

import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.jspecify.annotations.Nullable;

/** The streams of random numbers of each execution, which last as long as its context does. */
public final class RandomStreams {
  private static final com.google.common.cache.LoadingCache<DataContext, RandomStreams>
      BY_EXECUTION =
          com.google.common.cache.CacheBuilder.newBuilder()
              .weakKeys()
              .build(com.google.common.cache.CacheLoader.from(RandomStreams::new));

  private final long executionSeed = java.util.concurrent.ThreadLocalRandom.current().nextLong();
  private final Map<Object, java.util.SplittableRandom> streams = new HashMap<>();

  private RandomStreams() {}

  /** A fraction from 0 up to 1, or a whole number from 0 up to a bound. */
  public static Object draw(
      DataContext execution, Object stream, @Nullable Object seed, @Nullable Object bound) {
    RandomStreams own = BY_EXECUTION.getUnchecked(execution);
    java.util.SplittableRandom numbers =
        own.streams.computeIfAbsent(
            stream,
            number ->
                new java.util.SplittableRandom(
                    seed instanceof Number given
                        ? given.longValue()
                        : own.executionSeed + (Integer) number));
    if (bound instanceof Number limit) {
      return numbers.nextInt(limit.intValue());
    }
    return numbers.nextDouble();
  }
}

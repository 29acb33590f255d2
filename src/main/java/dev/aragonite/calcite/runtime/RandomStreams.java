package dev.aragonite.calcite.runtime;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.DataContext;
import org.jspecify.annotations.Nullable;

/** The streams of random numbers of each execution, which last as long as its context does. */
public final class RandomStreams {
  private static final LoadingCache<DataContext, RandomStreams> BY_EXECUTION =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(RandomStreams::new));

  private final long executionSeed = ThreadLocalRandom.current().nextLong();
  private final Map<Object, Random> streams = new HashMap<>();

  private RandomStreams() {}

  /** A fraction from 0 up to 1, or a whole number from 0 up to a bound. */
  public static Object draw(
      DataContext execution, Object stream, @Nullable Object seed, @Nullable Object bound) {
    RandomStreams own = BY_EXECUTION.getUnchecked(execution);
    Random numbers =
        own.streams.computeIfAbsent(
            stream,
            number ->
                new XorShift(
                    seed instanceof Number given
                        ? given.longValue()
                        : own.executionSeed + (Integer) number));
    if (bound instanceof Number limit) {
      return numbers.nextInt(limit.intValue());
    }
    return numbers.nextDouble();
  }

  /** For a seed, the numbers that Spark gives in its first partition. */
  private static final class XorShift extends Random {
    private static final long serialVersionUID = 1;

    private long state;

    XorShift(long seed) {
      byte[] bytes = Longs.toByteArray(seed);
      int low = Hashing.murmur3_32_fixed(0x3c074a61).hashBytes(bytes).asInt();
      state =
          (long) Hashing.murmur3_32_fixed(low).hashBytes(bytes).asInt() << Integer.SIZE
              | Integer.toUnsignedLong(low);
    }

    @Override
    protected int next(int bits) {
      state ^= state << 21;
      state ^= state >>> 35;
      state ^= state << 4;
      return (int) (state & ((1L << bits) - 1));
    }
  }
}

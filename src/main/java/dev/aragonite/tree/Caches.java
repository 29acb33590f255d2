package dev.aragonite.tree;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the maps that remember answers. */
public final class Caches {
  private Caches() {}

  /** A thread-safe map whose {@code put} drops the oldest entries to stay within a size. */
  public static <K, V> Map<K, V> bounded(int size) {
    return new Bounded<>(size);
  }

  /** Reads are on the path of every query, so they go past the cache, which would record each. */
  @SuppressWarnings("serial")
  private static final class Bounded<K, V> extends ConcurrentHashMap<K, V> {
    private final Cache<K, Boolean> ages;

    Bounded(int size) {
      this.ages =
          CacheBuilder.newBuilder()
              .maximumSize(size)
              .<K, Boolean>removalListener(
                  gone -> {
                    if (gone.wasEvicted()) {
                      remove(requireNonNull(gone.getKey()));
                    }
                  })
              .build();
    }

    @Override
    public @Nullable V put(K key, V value) {
      V earlier = super.put(key, value);
      ages.put(key, true);
      return earlier;
    }
  }
}

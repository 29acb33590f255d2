package dev.aragonite.tree;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ForwardingMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the maps that remember answers. */
public final class Caches {
  private Caches() {}

  /** A thread-safe map whose {@code put} drops the oldest entries to stay within a size. */
  public static <K, V> Map<K, V> bounded(int size) {
    // Reads are on the path of every query, so they go past the cache, which would record each.
    Map<K, V> entries = new ConcurrentHashMap<>();
    Cache<K, Boolean> ages =
        CacheBuilder.newBuilder()
            .maximumSize(size)
            .<K, Boolean>removalListener(
                gone -> {
                  if (gone.wasEvicted()) {
                    entries.remove(gone.getKey());
                  }
                })
            .build();
    return new ForwardingMap<>() {
      @Override
      protected Map<K, V> delegate() {
        return entries;
      }

      @Override
      public @Nullable V put(@Nullable K key, @Nullable V value) {
        V earlier = entries.put(requireNonNull(key), requireNonNull(value));
        ages.put(key, true);
        return earlier;
      }
    };
  }
}

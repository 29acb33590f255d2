package dev.aragonite.jdbc;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * Gives one statement the same object whenever it asks for a name. Calcite's snapshot does that by
 * loading all that a schema has, for each statement.
 */
final class StatementLookup<T> implements Lookup<T> {
  private final Lookup<T> source;
  private final Map<String, T> found = new ConcurrentHashMap<>(4);

  StatementLookup(Lookup<T> source) {
    this.source = source;
  }

  @Override
  public @Nullable T get(String name) {
    T known = found.get(name);
    if (known != null) {
      return known;
    }
    T fresh = source.get(name);
    return fresh == null ? null : found.computeIfAbsent(name, key -> fresh);
  }

  @Override
  public @Nullable Named<T> getIgnoreCase(String name) {
    Named<T> fresh = source.getIgnoreCase(name);
    return fresh == null
        ? null
        : new Named<>(fresh.name(), found.computeIfAbsent(fresh.name(), key -> fresh.entity()));
  }

  @Override
  public Set<String> getNames(LikePattern pattern) {
    return source.getNames(pattern);
  }
}

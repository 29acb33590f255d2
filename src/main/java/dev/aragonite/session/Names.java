package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.aragonite.expression.Resolver;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Values by name, which may be read, with or without case, while one thread changes them. */
final class Names<V> {
  private final Map<String, Map<String, V>> byFolded = new ConcurrentHashMap<>();

  @Nullable V get(String name, Resolver resolver) {
    Map<String, V> spellings = byFolded.get(Resolver.CASE_INSENSITIVE.key(name));
    V exact = spellings == null ? null : spellings.get(name);
    return exact != null || spellings == null || resolver == Resolver.CASE_SENSITIVE
        ? exact
        : Iterables.getFirst(spellings.values(), null);
  }

  /** Sets a name's value, or with null removes it, in a way that the journal can undo. */
  void put(String name, @Nullable V value, Journal journal) {
    V old = get(name, Resolver.CASE_SENSITIVE);
    journal.change(() -> set(name, value), () -> set(name, old));
  }

  void putAll(Names<V> others, Journal journal) {
    others
        .byFolded
        .values()
        .forEach(spellings -> spellings.forEach((name, value) -> put(name, value, journal)));
  }

  private void set(String name, @Nullable V value) {
    String folded = Resolver.CASE_INSENSITIVE.key(name);
    Map<String, V> spellings = new LinkedHashMap<>(byFolded.getOrDefault(folded, Map.of()));
    spellings.compute(name, (same, old) -> value);
    byFolded.compute(
        folded, (same, old) -> spellings.isEmpty() ? null : Collections.unmodifiableMap(spellings));
  }

  /** The name as it was given its value. */
  String spelling(String name, Resolver resolver) {
    Set<String> known =
        byFolded.getOrDefault(Resolver.CASE_INSENSITIVE.key(name), Map.of()).keySet();
    return known.contains(name) || resolver == Resolver.CASE_SENSITIVE
        ? name
        : requireNonNull(Iterables.getFirst(known, name));
  }

  List<V> values() {
    return byFolded.values().stream().flatMap(spellings -> spellings.values().stream()).toList();
  }
}

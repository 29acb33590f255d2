package dev.aragonite.lineage;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The table columns behind a value or a set of rows, each with the ways that it is used. Immutable.
 */
@API(status = API.Status.STABLE)
public final class Sources {
  static final Sources NONE = new Sources(new TreeMap<>());

  private final Map<SourceColumn, Set<Use>> uses;

  private Sources(Map<SourceColumn, Set<Use>> uses) {
    this.uses = uses;
  }

  static Sources of(SourceColumn column) {
    return new Sources(new TreeMap<>(Map.of(column, EnumSet.of(Use.IDENTITY))));
  }

  static Sources union(List<Sources> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Sources all = new Sources(new TreeMap<>());
    parts.forEach(part -> part.uses.forEach((column, ways) -> all.waysOf(column).addAll(ways)));
    return all;
  }

  private Set<Use> waysOf(SourceColumn column) {
    return uses.computeIfAbsent(column, unused -> EnumSet.noneOf(Use.class));
  }

  /** These sources, of a value that is in turn used in the given way. */
  Sources then(Use next) {
    Sources result = new Sources(new TreeMap<>());
    uses.forEach((column, ways) -> ways.forEach(way -> result.waysOf(column).add(way.then(next))));
    return result;
  }

  /** Each column with its uses, in the order of the names. */
  public Map<SourceColumn, Set<Use>> uses() {
    return Collections.unmodifiableMap(uses);
  }

  /** The columns that the value is computed from. */
  public List<SourceColumn> direct() {
    return uses.keySet().stream().filter(this::isDirect).toList();
  }

  /** The columns that only filter, join, group or order. */
  public List<SourceColumn> indirect() {
    return uses.keySet().stream().filter(column -> !isDirect(column)).toList();
  }

  private boolean isDirect(SourceColumn column) {
    return uses.getOrDefault(column, Set.of()).stream().anyMatch(Use::isDirect);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sources that && uses.equals(that.uses);
  }

  @Override
  public int hashCode() {
    return uses.hashCode();
  }

  @Override
  public String toString() {
    return uses.toString();
  }
}

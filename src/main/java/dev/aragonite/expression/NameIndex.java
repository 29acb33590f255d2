package dev.aragonite.expression;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The positions of names in a list, hashed so that it serves with and without case. */
public final class NameIndex {
  /** Below this size a scan is faster than building a table. */
  private static final int SMALL = 8;

  private static final int[] NONE = {};

  private final List<String> names;
  private final @Nullable Map<String, int[]> positions;

  public NameIndex(List<String> names) {
    this(names, names.size() > SMALL);
  }

  private NameIndex(List<String> names, boolean hashed) {
    this.names = names;
    this.positions = hashed ? hash(names) : null;
  }

  /** An index that many statements will use, which is worth a table however small it is. */
  static NameIndex lasting(List<String> names) {
    return new NameIndex(names, true);
  }

  private static Map<String, int[]> hash(List<String> names) {
    Map<String, int[]> positions = new HashMap<>(names.size() * 2);
    for (int i = 0; i < names.size(); i++) {
      positions.merge(
          Resolver.CASE_INSENSITIVE.key(names.get(i)), new int[] {i}, NameIndex::concat);
    }
    return positions;
  }

  private static int[] concat(int[] first, int[] second) {
    int[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  public List<String> names() {
    return names;
  }

  /** Each position that has the name. The caller must not change the array. */
  public int[] find(String name, Resolver resolver) {
    return find(name, Resolver.CASE_INSENSITIVE.key(name), resolver);
  }

  /**
   * As {@link #find(String, Resolver)}, for a name that is looked for in many indexes.
   *
   * @param key the name's case-insensitive {@link Resolver#key}
   */
  public int[] find(String name, String key, Resolver resolver) {
    int[] found = NONE;
    if (positions == null) {
      for (int i = 0; i < names.size(); i++) {
        if (resolver.matches(names.get(i), name)) {
          found = found == NONE ? new int[] {i} : concat(found, new int[] {i});
        }
      }
      return found;
    }
    found = positions.getOrDefault(key, NONE);
    if (resolver == Resolver.CASE_INSENSITIVE) {
      return found;
    }
    for (int position : found) {
      if (!resolver.matches(names.get(position), name)) {
        return Arrays.stream(found).filter(i -> resolver.matches(names.get(i), name)).toArray();
      }
    }
    return found;
  }
}

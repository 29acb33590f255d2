package dev.aragonite.expression;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The positions of names in a list, with and without regard to case. */
public final class NameIndex {
  /** Below this size a scan is faster than building a table. */
  private static final int SMALL = 8;

  private static final int[] NONE = {};

  private final List<String> names;
  private final boolean hashed;

  // Each is built on first use; a race only builds it twice.
  private volatile @Nullable Map<String, int[]> exact;
  private volatile @Nullable Map<String, int[]> folded;

  public NameIndex(List<String> names) {
    this(names, names.size() > SMALL);
  }

  private NameIndex(List<String> names, boolean hashed) {
    this.names = names;
    this.hashed = hashed;
  }

  /** An index that many statements will use, which is worth a table however small it is. */
  static NameIndex lasting(List<String> names) {
    return new NameIndex(names, true);
  }

  private Map<String, int[]> positions(Resolver resolver) {
    Map<String, int[]> positions = resolver == Resolver.CASE_SENSITIVE ? exact : folded;
    if (positions == null) {
      positions = new HashMap<>(names.size() * 2);
      for (int i = 0; i < names.size(); i++) {
        positions.merge(resolver.key(names.get(i)), new int[] {i}, NameIndex::concat);
      }
      if (resolver == Resolver.CASE_SENSITIVE) {
        exact = positions;
      } else {
        folded = positions;
      }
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
    return find(name, resolver.key(name), resolver);
  }

  /**
   * As {@link #find(String, Resolver)}, for a name that is looked for in many indexes.
   *
   * @param key the name's {@link Resolver#key}
   */
  public int[] find(String name, String key, Resolver resolver) {
    if (hashed) {
      return positions(resolver).getOrDefault(key, NONE);
    }
    int[] found = NONE;
    for (int i = 0; i < names.size(); i++) {
      if (resolver.matches(names.get(i), name)) {
        found = found == NONE ? new int[] {i} : concat(found, new int[] {i});
      }
    }
    return found;
  }
}
